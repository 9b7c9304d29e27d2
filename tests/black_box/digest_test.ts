import assert from "node:assert/strict";
import { assertClean, branchWith, mergeBranch, project } from "../support/branches.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";

const DIGEST = ".threadmind/MEMORY.md";

function team(repo) {
  const ann = project(repo.with({ THREADMIND_AUTHOR: "ann" }));
  ann.tm("save", "-s", "constraints", "--path", "db/**", "Migrations only go forward");
  ann.tm("save", "-s", "constraints", "--for", "me", "Answer in German");
  ann.commit();
  const bo = repo.with({ THREADMIND_AUTHOR: "bo" });
  branchWith(bo, "pay", "## State\n- Half done\n## Constraints\n- Never log cards");
  const paths = ["src/pay/cards/a.ts", "src/pay/b.ts", "tests/pay.ts"].flatMap((path) => ["--path", path]);
  bo.tm("save", "-s", "dead-ends", ...paths, "Polling the bank");
  bo.tm("save", "-s", "decisions", "--supersedes", "SQLite", "Use Postgres:\n```sh\nmake db\n```");
  bo.commit();
  mergeBranch(bo, "pay");
  branchWith(bo, "open", "## Decisions\n- Not merged");
  bo.tm("save", "-t", "main", "-s", "constraints", "An unmerged rule");
  bo.commit();
  bo.git("switch", "-q", "main");
  return ann;
}

scenario("the digest has what holds on the trunk, and the same bytes in any clone and after a tidy", (repo) => {
  const ann = team(repo);
  includes(ann.tm("digest"), `Wrote ${DIGEST}`);
  const text = ann.read(DIGEST);
  assert.equal(
    text.replace(/\d{4}-\d\d-\d\d/g, "DAY").split("\n").slice(4).join("\n"),
    `## Rules

- Never log cards _(DAY, bo)_
- In \`db/**\`: Migrations only go forward _(DAY, ann)_

## Decisions for the whole project

- _(DAY, bo)_ Use Postgres:
  \`\`\`sh
  make db
  \`\`\`

## Decisions in \`src/pay/\`

- **Dead end**: Polling the bank _(DAY, bo)_
`,
  );
  ann.commit();
  ann.git("clone", "-q", ".", "../clone");
  assert.equal(`${repo.at("../clone").tm("digest", "--stdout")}\n`, text);
  ann.tm("tidy", "--yes", "--landed");
  assert.equal(`${ann.tm("digest", "--stdout")}\n`, text);
});

scenario("only the trunk writes it, check says when it is behind, and tidy refreshes one that exists", (repo) => {
  const ann = team(repo);
  ann.tm("tidy", "--yes");
  assert.ok(!ann.exists(DIGEST));
  ann.tm("digest");
  ann.write(DIGEST, `\ufeff${ann.read(DIGEST).replaceAll("\n", "\r\n")}`);
  ann.commit();
  ann.tm("check", "--strict");
  branchWith(ann, "later", "## Decisions\n- Logs are JSON");
  includes(ann.fails(1, "digest"), "Only the trunk");
  ann.tm("tidy", "--yes");
  ann.tm("check", "--strict");
  assertClean(ann);
  mergeBranch(ann, "later");
  includes(ann.fails(1, "check", "--strict"), `${DIGEST}:1: warning: Is behind`);
  includes(ann.tm("tidy", "--yes"), `Wrote ${DIGEST}`);
  includes(ann.read(DIGEST), "Logs are JSON");
  ann.git("switch", "-qc", "by-pull-request");
  ann.tm("save", "-t", "main", "-s", "decisions", "Ids are integers");
  includes(ann.tm("digest", "--as-trunk"), "Wrote");
});

scenario("a damaged thread stops the digest, which would lack its items", (repo) => {
  team(repo).tm("digest");
  const before = repo.read(DIGEST);
  repo.write(".threadmind/threads/app/pay.md", "<<<<<<< ours\n- a\n=======\n- b\n>>>>>>> theirs\n", { append: true });
  includes(repo.fails(1, "digest"), "pay.md");
  assert.equal(repo.read(DIGEST), before);
});

scenario("--agents-md adds a pointer once, beside the user's own text and our instructions", async (repo) => {
  project(repo).write("AGENTS.md", "# Ours\n");
  await (await repo.server()).call("threadmind_init", { clients: ["agents"] });
  includes(repo.tm("digest", "--agents-md"), "Updated AGENTS.md");
  includes(repo.tm("digest", "--agents-md"), "AGENTS.md is up to date");
  includes(repo.read("AGENTS.md"), "# Ours\n", "memory_save", DIGEST);
  excludes(repo.read(DIGEST), "Nothing has been saved");
});

scenario("wrapping an item's line leaves the digest current", (repo) => {
  project(repo).tm("digest");
  const file = ".threadmind/threads/app/main.md";
  repo.write(file, repo.read(file).replace("Use SQLite", "Use\n  SQLite"));
  includes(repo.tm("digest"), "is up to date");
});
