import assert from "node:assert/strict";
import { project } from "../support/branches.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";

const MARKDOWN = ["diff", "--base", "main", "--markdown"];

for (const mode of [[], ["--team"]]) {
  scenario(`diff --base gives what a branch decided, superseded and retracted ${mode}`, (repo) => {
    project(repo, ...mode).tm("save", "-s", "constraints", "Deploy on Fridays");
    repo.commit();
    repo.git("switch", "-qc", "feature");
    assert.equal(repo.tm(...MARKDOWN), "No decision, constraint or dead end changed.");
    repo.tm("create", "Feature");
    repo.tm("save", "## Decisions\n- Queue the mail\n## State\n- Half done");
    repo.tm("save", "-s", "decisions", "--supersedes", "SQLite", "Use Postgres");
    repo.tm("save", "--remove", "Fridays");
    repo.commit();
    repo.git("switch", "-q", "main");
    repo.tm("save", "-t", "main", "-s", "decisions", "Decided on the trunk since");
    repo.commit();
    repo.git("switch", "-q", "feature");
    repo.tm("save", "-t", "feature", "-s", "dead-ends", "Polling, not committed yet");

    const expected = [
      "### Decisions\n\n- Queue the mail",
      "### Dead ends\n\n- Polling, not committed yet",
      "### Superseded\n\n- Was: Use SQLite\\\n  Now: Use Postgres",
      "### Retracted\n\n- Deploy on Fridays",
    ].join("\n\n");
    assert.equal(repo.tm(...MARKDOWN), expected);
    includes(repo.tm("diff", "--base", "main"), "feature (new)", "+ state: Half done");
    excludes(repo.tm("diff"), "Queue the mail");
    repo.tm("merge");
    assert.equal(repo.tm(...MARKDOWN), expected);
  });
}

scenario("an item stays text in a pull request's description", (repo) => {
  project(repo).git("switch", "-qc", "feature");
  repo.tm("save", "-s", "decisions", "Return Array<T> and `Set<T>`, ask @ops or a@b.c; it fixes #12, see #13");
  includes(repo.tm(...MARKDOWN), "- Return Array&lt;T> and `Set<T>`, ask `@ops` or a@b.c; it fixes `#12`, see #13");
});

scenario("a base that git doesn't know is refused", (repo) => {
  project(repo);
  for (const base of ["nowhere", "--all", ""]) includes(repo.fails(1, "diff", `--base=${base}`), "finds no commit");
});
