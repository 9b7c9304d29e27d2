// What was written stays as written, on every route.
import assert from "node:assert/strict";
import { excludes, includes, includesOnce, scenario } from "../support/sandbox.ts";
import { bare, storeOf, summaryIn, threadFile } from "../support/saving.ts";

const STAGES =
  "## Constraints\n\n### Staging\n\n- Run the smoke test\n\n### Production\n\n- Run the smoke test\n- Back up";
const AREAS = "## Backend\n\n### Constraints\n\n- No ORM\n\n## Frontend\n\n### Constraints\n\n- No classes";
const RECORD =
  "# Choice of queue\n\n## Redis\n\nPros:\n\n- Fast\n\nCons:\n\n- A second server\n\n## NATS\n\nPros:\n\n- Fast\n\nCons:\n\n- A second server";

/** Saves to main in place, then as a note that is later folded, and expects the same summary of each. */
function onEveryRoute(name, { before, save, after, shown = after }) {
  for (const route of ["in place", "as a note, then folded"]) {
    scenario(`${name} (${route})`, async (repo) => {
      repo.init();
      if (before) repo.tm("save", "--", before);
      repo.commit();
      if (route !== "in place") repo.git("switch", "-qc", "feature");
      repo.tm("save", "-t", "main", ...save);
      const { client } = await repo.server();
      const { contents } = await client.readResource({ uri: "threadmind://thread/main" });
      assert.equal(bare(contents[0].text).trim(), `# App\n\n${shown}`);

      repo.commit();
      if (route !== "in place") {
        assert.equal(summaryIn(repo, "main"), before ?? "");
        repo.git("switch", "-q", "main");
        repo.git("merge", "-q", "feature");
        repo.tm("tidy", "--yes");
      }
      assert.equal(summaryIn(repo, "main"), after);
    });
  }
}

onEveryRoute("text saved under a sub-heading joins that sub-heading", {
  before: STAGES,
  save: ["-s", "constraints", "### Staging\n- You may skip the backup"],
  after: STAGES.replace("test\n", "test\n- You may skip the backup\n"),
});

onEveryRoute("text saved with no sub-heading joins none", {
  before: STAGES,
  save: ["-s", "constraints", "Never log emails"],
  after: STAGES.replace("### Staging", "- Never log emails\n\n### Staging"),
});

onEveryRoute("an item is a duplicate only under the same sub-heading", {
  before: STAGES,
  save: ["-s", "constraints", "### Staging\n- Run the smoke test\n- Back up"],
  after: STAGES.replace("test\n", "test\n- Back up\n"),
});

onEveryRoute("a line that stands under two sub-headings stays under both", {
  before: STAGES,
  save: ["-s", "state", "Deploying"],
  after: `${STAGES}\n\n## State\n\n- Deploying`,
});

onEveryRoute("a step that comes twice is kept twice", {
  save: ["-s", "next-steps", "1. Migrate\n2. Restart\n3. Backfill\n4. Restart"],
  after: "## Next steps\n\n1. Migrate\n2. Restart\n3. Backfill\n4. Restart",
});

onEveryRoute("each area keeps its own constraints", { save: [AREAS], after: AREAS });

onEveryRoute("a title and repeated pros and cons are kept", { save: [RECORD], after: RECORD });

const LOOKALIKES = "## Decisions\n\n<!--\n## Constraints\n- Not a rule\n-->\n\nAs in:\n\n    - a\n    - a";
onEveryRoute("a heading in a comment and a list in indented code are left as they are", {
  before: LOOKALIKES,
  save: ["-s", "constraints", "Never log emails"],
  after: `${LOOKALIKES}\n\n## Constraints\n\n- Never log emails`,
  shown: "## Decisions\n\nAs in:\n\n    - a\n    - a\n\n## Constraints\n\n- Never log emails",
});

const HEBREW = "The label is \u2067שלום\u2069 in Hebrew";
onEveryRoute("direction marks are stored as they are", {
  save: ["-s", "decisions", HEBREW],
  after: `## Decisions\n\n- ${HEBREW}`,
});

const WHOLES = {
  "a lead-in and its list": ["Never do these:\n- force push\n- drop tables", "force push"],
  "an item and its run-on line": ["- Never deploy on Friday\nunless the lead agrees", "unless the lead"],
};
for (const [name, [text, part]] of Object.entries(WHOLES)) {
  scenario(`${name} are one item, through a merge too`, (repo) => {
    includes(repo.seed().tm("save", "-s", "constraints", "--", text), "1 item added");
    includes(repo.tm("merge"), "2 items added");
    includes(repo.tm("context").replace(/^ +/gm, ""), text);
    includes(repo.tm("save", "--remove", part), "1 item removed");
    excludes(repo.tm("context"), part, "Never d", "drop tables");
  });
}

const HEADINGS = ["## Key decisions", "# Decisions\n\n## Database", "Decisions\n---------", "**Decisions**"];
for (const heading of [...HEADINGS, "## 🔒 Constraints", "## Dead ends"]) {
  scenario(`a merge carries what stands under ${JSON.stringify(heading)}`, (repo) => {
    repo.seed().tm("create", "Storage", "--parent", "main");
    repo.tm("save", `${heading}\n\n- One file for each tenant`);
    includes(repo.tm("merge"), "1 item added");
    includesOnce(repo.tm("context", "ui"), "One file for each tenant");
  });
}

scenario("a merge keeps each constraint under its area", (repo) => {
  repo.seed().tm("create", "Areas", "--parent", "main");
  repo.tm("save", AREAS);
  repo.tm("merge");
  assert.match(summaryIn(repo, "main"), /Backend\n[^]*No ORM\n[^]*Frontend\n[^]*No classes/);
  assert.match(repo.tm("context", "ui"), /Backend[^]*No ORM[^]*Frontend[^]*No classes/);
});

scenario("a merge names what it leaves behind", (repo) => {
  repo.seed().tm("save", "## Decisions\n- REST, not GraphQL\n## State\n- Half done\n## Benchmarks\n- 40 ms");
  includes(repo.tm("merge"), 'Left in api: State, "Benchmarks".');
  excludes(summaryIn(repo, "main"), "Half done", "40 ms");
});

scenario("a merge carries dead ends, and the reasons of abandoned children under their names", (repo) => {
  repo.seed().tm("save", "-s", "dead-ends", "Long polling: the proxy cuts it off");
  repo.tm("create", "Redis cache");
  includes(repo.tm("context"), "Long polling");
  repo.tm("abandon", "It needs a second server");
  repo.tm("switch", "api");
  repo.tm("merge");
  includes(
    summaryIn(repo, "main"),
    '## Dead ends\n\n- Long polling: the proxy cuts it off\n- Abandoned redis-cache ("Redis cache"): It needs a second server',
  );
  includesOnce(repo.tm("context", "ui"), "Long polling", "It needs a second server");
});

scenario("a reason names its thread once it has left it", (repo) => {
  repo.seed().tm("done", "Shipped in 2.0");
  repo.tm("merge", "api");
  includes(summaryIn(repo, "main"), "- Done: Shipped in 2.0 (thread api)");
});

for (const decision of ["Abandoned carts: email after a day", "Abandoned: carts get an email after a day"]) {
  scenario(`the decision "${decision}" is not taken for a reason`, async (repo) => {
    repo.seed().tm("save", "-s", "decisions", decision);
    const { call } = await repo.server();
    await call("thread_status", { threadId: "api", status: "abandoned" });
    const context = repo.tm("context", "main");
    includes(context, "no reason given");
    excludes(context, "email after a day");
  });
}

scenario("the reply says when a fence is not closed, and later saves stay out of it", (repo) => {
  const reply = repo.seed().tm("save", "-s", "decisions", "Build it so:\n```sh\nmake\n## State\n- all");
  includes(reply, "was not closed");
  excludes(repo.tm("save", "-s", "constraints", "Amounts are whole cents"), "was not closed");
  includes(repo.tm("save", "--remove", "whole cents"), '- constraint: "Amounts are whole cents"');
  includes(summaryIn(repo, "api"), "make", "- all");
});

scenario("a summary may come near 4 MB, and is refused past that", async (repo) => {
  const lines = Array.from({ length: 4_000 }, (_, i) => `- Step ${i}: ${"a long tale ".repeat(84)}ends`);
  const text = `## State\n\n${lines.join("\n")}`;
  assert.ok(text.length > 4_000_000 && text.length < 4 * 1024 * 1024);
  assert.equal((await repo.seed().pipe(text, "save", "-")).code, 0);
  repo.tm("save", "-s", "decisions", "Paginate by cursor");
  includes(repo.read(threadFile("api")), text, "Paginate by cursor");

  const before = storeOf(repo);
  const added = await repo.pipe("more words ".repeat(20_000), "save", "-s", "state", "-");
  const whole = await repo.pipe(text + text, "save", "-");
  for (const { code, err } of [added, whole]) {
    assert.equal(code, 1);
    includes(err, "over 4 MB");
  }
  assert.deepEqual(storeOf(repo), before);
});
