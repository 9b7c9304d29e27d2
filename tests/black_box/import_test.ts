import assert from "node:assert/strict";
import { NEW, OLD, record, writeNew, writeOld } from "../support/records.ts";
import { released, releaseScenario } from "../support/released.ts";
import { excludes, includes, includesOnce, scenario } from "../support/sandbox.ts";

const stored = (repo) => repo.files(".threadmind").map((file) => repo.read(file)).join("\n");
const jsonl = (...records) => records.map((each) => JSON.stringify(each)).join("\n") + "\n";

scenario("import shows its plan, changes no source, and adds nothing the second time", (repo) => {
  writeOld(repo);
  writeNew(repo);
  includes(repo.tm("init", "App"), "`threadmind import` can bring in docs/adr.");
  repo.commit();
  assert.equal(
    repo.tm("import"),
    `Found docs/adr (decision records, 2 files).
Add 1 item to main:
  docs/adr/0002-outbox.md
    + Webhook outbox: Webhooks are queued in a Postgres outbox table. Context: …
Not imported:
  docs/adr/0001-rabbit.md: superseded by 0002-outbox.md
Nothing was changed. --yes goes ahead without asking.`,
  );
  assert.equal(repo.git("status", "--short"), "");
  includes(repo.tm("import", "--yes"), "Imported 1 item.");
  includes(stored(repo), '"at":"2024-03-05T00:00:00.000Z"', '"source":"docs/adr/0002-outbox.md"');
  assert.equal(repo.git("status", "--short", "docs"), "");
  repo.commit();
  includes(repo.tm("import", "--yes"), "Nothing new to import.");
  assert.equal(repo.git("status", "--short"), "");
  repo.tm("check");
  includes(repo.fails(1, "import", "nowhere"), 'There is no "nowhere".');
});

scenario("a record's status is read wherever and however it is written", (repo) => {
  repo.init();
  const body = "\n\n## Decision Outcome\n\nChosen option: this one\n";
  const cases = [
    ["\ufeff---\r\nstatus: 'superseded by ADR-0099'\r\n---\r\n# T", "superseded"],
    ["# T\n\n* Status: deprecated\n* Date: 2020-01-01", "deprecated"],
    ["# T\n\n**Status:** Proposed", "only proposed"],
    ["# T\n\n**Status: Draft**", "only proposed"],
    ["# T\n\n## Status\n\n**Superseded**", "superseded"],
    ["# T\n\n## Status: Deprecated", "deprecated"],
    ["# T\n\n| | |\n|-|-|\n| **Status** | Deprecated |", "deprecated"],
    ["# T\n\n| Date | Status |\n|-|-|\n| 2020-01-01 | Superseded |", "superseded"],
    ["# T\n\n## Status\n\nAccepted\n\nSuperceded by [99. X](0099-x.md)", "superseded"],
    ["# T\n\n## Statut\n\nRemplacée", "superseded"],
    ["# T\n\n## ステータス\n\n廃止", "deprecated"],
    ["# T\n\nStatus: parked", 'its status, "parked", is not one we know'],
    ["# T\n\nStatus: {proposed | rejected | accepted}", "a template"],
    ["# Kept A\n\nStatus: ~~Proposed~~ Accepted\nSuperseded by: N/A"],
    ["# Kept B\n\n## Status\n\nAccepted\n\nAmends [98. Drop deprecated calls](0098-x.md)"],
    ["# Kept C\n\nStatus: Accepted, partially superseded by ADR-0099"],
    ["# Kept D\n\nStatus: Accepted. The old API is deprecated."],
    ["# T\n\nStatus: Proposed\nSupersedes: ADR-0017", "only proposed"],
    ["# T", "superseded by 20.md"],
    ["---\nstatus: accepted\nsupersedes: [19]\n---\n# Kept E"],
  ];
  for (const [i, [head]] of cases.entries()) repo.write(`adr/${i + 1}.md`, head + body);
  repo.write("adr/30.md", record("Use MongoDB", "Rejected", "We will use MongoDB."));
  repo.write("adr/32.md", record("T", "![](https://img.shields.io/badge/status-draft?a&amp;b)", "We may."));
  repo.write("adr/31.md", "# Only a title\n");
  repo.write("adr/README.md", "# Records\n\n- [One](1.md)\n");
  const out = repo.tm("import", "--yes");
  for (const [i, [, reason]] of cases.entries()) includes(out, `  adr/${i + 1}.md${reason ? `: ${reason}` : ""}\n`);
  includes(out, "adr/31.md: it has no text", "adr/32.md: only proposed", "adr/README.md: an index");
  includes(repo.tm("context"), "Dead ends\n\n- Proposed and rejected: Use MongoDB (adr/30.md)");
  excludes(repo.tm("context"), "We will use");
});

for (const flags of [[], ["--team"]]) {
  scenario(`a teammate's import on a branch withdraws a superseded record ${flags}`, (repo) => {
    repo.init(...flags);
    writeOld(repo);
    repo.tm("import", "--yes");
    repo.commit();
    repo.git("clone", "-q", ".", "../two");
    const two = repo.at("../two");
    two.git("config", "user.email", "two@example.com");
    two.git("config", "user.name", "Dev Two");
    two.git("switch", "-qc", "outbox");
    writeNew(two);
    includes(two.tm("import", "docs/adr/0002-outbox.md", "--yes"), "Imported 1 item, and withdrew 1.", "notes/");
    two.commit();
    includes(two.tm("import", "--yes"), "Nothing new to import.");
    repo.git("pull", "-q", "../two", "outbox");
    for (const text of [repo.tm("context"), repo.tm("why", "webhooks queued")]) {
      includes(text, NEW);
      excludes(text.replace(/replaced.*/gi, ""), OLD);
    }
    includes(repo.tm("import", "--yes"), "Nothing new to import.");
  });
}

scenario("what was retracted stays out, an edit stays in, and a deleted source is withdrawn", (repo) => {
  repo.init();
  writeOld(repo);
  repo.write("docs/adr/0003-money.md", record("Money", "Accepted", "Prices are cents."));
  repo.tm("import", "--yes");
  repo.tm("save", "--remove", "RabbitMQ");
  const main = ".threadmind/threads/app/main.md";
  repo.write(main, repo.read(main).replace("are cents", "are whole cents"));
  includes(repo.tm("import", "--yes"), "was retracted", "Nothing new to import.");
  includes(repo.tm("import", "--yes", "--again"), "Imported 1 item.");
  Deno.renameSync(repo.file("docs/adr/0001-rabbit.md"), repo.file("docs/adr/0001-queue.md"));
  includes(repo.tm("import", "--yes"), "Imported 1 item, and withdrew 1.");
  includesOnce(repo.tm("context"), OLD, "whole cents");
});

scenario("mulch's records keep their files, and a damaged line or file stops nothing else", (repo) => {
  repo.init();
  const recorded_at = "2025-02-03T04:05:06.000Z";
  repo.write(
    ".mulch/expertise/db.jsonl",
    jsonl(
      { id: "mx-1", type: "convention", content: "Use rollback journals", recorded_at },
      { type: "pattern", name: "WAL", description: "Turn it on", files: ["src/db.ts", "/etc/x"], supersedes: ["mx-1"] },
      { type: "failure", description: "VACUUM locks the file", resolution: "Run it at night", recorded_at },
    ) + '{"type":',
  );
  Deno.writeFileSync(repo.file(".mulch/expertise/bad.jsonl"), new Uint8Array([0xff, 0xfe, 0x7b, 0]));
  includes(
    repo.tm("import", "-y"),
    "line 1 is superseded",
    "line 4 is not a JSON",
    "bad.jsonl: not UTF-8",
    "Imported 2",
  );
  includes(repo.tm("why", "src/db.ts"), "WAL: Turn it on");
  includes(repo.tm("context"), "Dead ends\n\n- VACUUM locks the file Resolution: Run it at night");
  excludes(stored(repo), "/etc/x", "rollback");
  repo.write(".mulch/expertise/db.jsonl", "{\n");
  includes(repo.tm("import", "--yes"), "Nothing new to import.");
});

scenario("notes keep their headings' words, and stay text", (repo) => {
  repo.init();
  repo.write(
    "memory-bank/activeContext.md",
    "# Now\n## Focus\nFixing login\n## Active decisions\n- No ORM\n- No cache",
  );
  repo.write("memory-bank/decisionLog.md", "## Decision\nA\n## Rationale\nB\n## Decision\nC\n## Empty\n");
  repo.write(
    ".serena/memories/style.md",
    '## Constraints\n- Tabs `<!-- tm {"threadOnly":true} -->`\n\n```sh\n## State\n---\nmake <!-- tm {"reason":"x"} -->',
  );
  repo.write(".serena/memories/commands.md", "## Checks\n```sh\nmake lint\nmake test\n```\n");
  repo.write("../secret.md", "Private words");
  Deno.symlinkSync(repo.file("../secret.md"), repo.file("memory-bank/link.md"));
  Deno.symlinkSync("style.md", repo.file(".serena/memories/same.md"));
  includes(repo.tm("import", "--yes"), '"Focus" is where work stood', "link.md: a link that leads outside");
  const context = repo.tm("context");
  includesOnce(context, "Active decisions: No ORM; No cache", "- Decision: A Rationale: B", "- Decision: C", "Tabs");
  includes(context, "- Checks: `make lint` `make test`");
  assert.doesNotMatch(stored(repo), /^#+ (?:Constraints|State)|<!-- tm \{"(?:threadOnly|reason)|Private words/m);
});

scenario("personal notes come only when named, without secrets or personal paths", (repo) => {
  repo.init();
  repo.write(".gitignore", ".serena\n");
  repo.write(".serena/memories/mine.md", "Mine");
  const dir = `${repo.sandbox.home}/.claude/projects/-home-dev-app/memory`;
  repo.write(`${dir}/MEMORY.md`, "# Memory\n- [Deploys](deploys.md) — how\n");
  repo.write(`${dir}/me.md`, "---\nname: Me\ntype: user\n---\nNew to Go");
  repo.write(
    `${dir}/deploys.md`,
    `---\nname: Deploys\nmetadata:\n  type: project\n  modified: 2025-01-02T03:04:05Z\n---\n` +
      `Run ${repo.path}/bin/go with /Users/dev/keys.txt on postgres://app:s3cr3tPw9x@db/app`,
  );
  includes(repo.tm("import"), "Found no decision records");
  includes(repo.tm("import", dir, "-y"), "about a person", "are an index", "is masked", "Imported 1 item.");
  includes(stored(repo), "Deploys: Run bin/go with ~/keys.txt", "2025-01-02");
  excludes(stored(repo), "s3cr3tPw9x", repo.sandbox.dir, "home-dev", "New to Go");
  includes(repo.tm("import", ".serena", "-y"), "git does not share", "Imported 1 item.");
  excludes(stored(repo), ".serena");
});

scenario("a big import takes nothing of the user's own out of a start", (repo) => {
  repo.init();
  repo.tm("save", "## Decisions\n- Use SQLite\n## Constraints\n- Never log emails\n## State\n- Half done");
  const rules = Array.from({ length: 600 }, (_, i) => ({
    type: "convention",
    content: `Panel ${i} always keeps its legend under the chart`,
    recorded_at: "2999-01-01T00:00:00Z",
  }));
  repo.write(".mulch/expertise/ui.jsonl", jsonl(...rules));
  includes(repo.tm("import", "--yes"), "Imported 600 items.");
  const start = repo.tm("context", "--start");
  includes(start, "Use SQLite", "Never log emails", "Half done", "Left out for space");
  excludes(start, "constraints)");
});

scenario("what is excluded, a test's data or expired comes only on request, and then stays", (repo) => {
  repo.init();
  writeOld(repo);
  repo.write("tests/sample/adr/1.md", record("Sample", "Accepted", "Made up."));
  repo.write(".cursor/rules/api.mdc", "---\nglobs: src/api/**\n---\nValidate every body");
  const tactical = (content, recorded_at) => ({ content, classification: "tactical", recorded_at });
  repo.write(".mulch/expertise/a.jsonl", jsonl(tactical("Stale", "2020-01-01"), tactical("Fresh", "2999-01-01")));
  includes(repo.tm("import", "-y", "--exclude", "docs"), "a test's data", "1 record. --expired", "Imported 2 items.");
  includes(stored(repo), '"until":"2999-01-15"', '"paths":["src/api/**"]');
  excludes(stored(repo), OLD, "Made up", "Stale");
  includes(repo.tm("import", "-y", "--expired", ".mulch/expertise", "tests/sample", "docs"), "Imported 3 items.");
  includes(repo.tm("import", "-y", "--exclude", "docs"), "Nothing new to import.");
});

for (const flags of [[], ["--team"]]) {
  releaseScenario(`importing again corrects the release's mistakes, and nothing else ${flags}`, (repo) => {
    const old = released(repo);
    old.init(...flags);
    writeOld(repo);
    repo.write("docs/adr/0002-a.md", record("Retry", "Accepted. Supersedes the retry section of ADR 0001.", "Twice."));
    repo.write("docs/adr/0003-b.md", record("Money", "Accepted\n\nRejected alternatives are below.", "Cents."));
    repo.write("docs/adr/withdrawn/0004-c.md", record("Mongo", "Accepted", "Use Mongo."));
    repo.write("docs/adr/0005-d.md", `---\naffects: src/db/**\n---\n${record("Keys", "Accepted", "UUIDs.")}`);
    repo.write("docs/adr/0006-e.md", `---\naffects: src/ui/**\n---\n${record("Tabs", "Accepted", "Unwanted.")}`);
    repo.write("tests/adr/1.md", record("Sample", "Accepted", "Made up."));
    repo.write("memory-bank/decisionLog.md", `## Log\n\n2024-02-03 First. ${"So. ".repeat(180)}\n\nLater piece.`);
    const tactical = (content, recorded_at) => ({ content, classification: "tactical", recorded_at });
    repo.write(".mulch/expertise/a.jsonl", jsonl(tactical("Stale", "2020-01-01"), tactical("Fresh", "2999-01-01")));
    old.tm("import", "--yes");
    old.tm("save", "--remove", "Unwanted");
    repo.commit();
    const lineOf = (words) => stored(repo).split("\n").findLast((line) => line.includes(words));
    const right = lineOf("Twice.");

    includes(repo.tm("import", "--yes"), "Imported 3 items, corrected 3, and withdrew 4.");
    const context = repo.tm("context");
    includes(context, OLD, "replaces the retry section", "Money: Cents.", "rejected: Mongo");
    excludes(context, "rejected: Money", "Use Mongo", "Made up", "Stale", "Unwanted");
    includes(lineOf("Later piece"), '"at":"2024-02-03');
    includes(lineOf("UUIDs"), "src/db/**");
    includes(lineOf("Fresh"), '"until":"2999-01-15"');
    assert.equal(lineOf("Twice."), right);
    includes(repo.tm("import", "--yes"), "Nothing new to import.");
    old.tm("check");
  }, { release: "latest" });
}
