import assert from "node:assert/strict";
import { assertClean, branchWith, mergeBranch, project } from "../support/branches.ts";
import { holdingIn } from "../support/correcting.ts";
import { eachReleaseScenario, released } from "../support/released.ts";
import { reusable } from "../support/reusable.ts";
import { includes, scenario } from "../support/sandbox.ts";
import { cloneOf } from "../support/team.ts";

const KEPT = 'Kept, since another save has it too: decision "Use Redis"';
const BARRED = 'Not put back, since another retraction stands: decision "Use SQLite"';
const save = (folder) => folder.tm("save", "-t", "main", "-s", "decisions", "Use Redis");
const retract = (folder) => folder.tm("retract", "SQLite");

/** Two clones, each on a branch of its own. The repository that they come from stands for the hosting site. */
function clones(repo, flags) {
  withClones(repo, flags);
  return ["ann", "bo"].map((name) => repo.at(`../${name}`, { THREADMIND_AUTHOR: name }));
}

const withClones = reusable((repo, flags) => {
  project(repo, ...flags);
  for (const name of ["ann", "bo"]) cloneOf(repo, name).git("switch", "-qc", name);
});

function pull(folder, from) {
  folder.git("pull", "-q", "--no-rebase", "--no-edit", from.path, "HEAD");
}

function land(repo, ...folders) {
  for (const folder of folders) {
    if (folder.git("status", "--porcelain")) folder.commit();
    pull(repo, folder);
  }
}

function fold(repo) {
  repo.tm("tidy", "--yes");
  repo.commit();
}

function authorOfRedis(folder) {
  return JSON.parse(folder.tm("items", "--json")).find(({ text }) => text === "Use Redis")?.author;
}

for (const flags of [[], ["--team"]]) {
  const mode = flags.length ? "team" : "solo";
  for (const isFolded of [false, true]) {
    for (const order of [[0, 1], [1, 0]]) {
      const how = `${mode}, ${isFolded ? "folded" : "in notes"}, the ${order[0] ? "later" : "earlier"} undone first`;
      /** Both do the same and get each other's. Returns them in the order in which they undo. */
      const bothDo = (repo, act) => {
        const both = clones(repo, flags);
        both.forEach(act);
        land(repo, ...both);
        if (isFolded) fold(repo);
        for (const clone of both) pull(clone, repo);
        return order.map((i) => both[i]);
      };

      scenario(`an item that two have saved holds until both have undone it (${how})`, (repo) => {
        const [first, second] = bothDo(repo, save);
        includes(first.tm("undo"), KEPT);
        first.tm("save", "-t", "main", "-s", "decisions", "Logs are JSON");
        land(repo, first);
        if (isFolded) fold(repo);
        assert.equal(authorOfRedis(repo), ["ann", "bo"][order[1]]);
        repo.tm("check", "--strict");
        pull(second, repo);
        includes(second.tm("undo"), 'Taken out: decision "Use Redis"');
        land(repo, second);
        assert.deepEqual(holdingIn(repo), ["Logs are JSON", "Use SQLite"]);
      });

      scenario(`an item that two have retracted stays out until both have undone that (${how})`, (repo) => {
        const [first, second] = bothDo(repo, retract);
        includes(first.tm("undo"), BARRED);
        land(repo, first);
        if (isFolded) fold(repo);
        assert.deepEqual(holdingIn(repo), []);
        pull(second, repo);
        includes(second.tm("undo"), 'Put back: decision "Use SQLite"');
        land(repo, second);
        assert.deepEqual(holdingIn(repo), ["Use SQLite"]);
      });
    }
  }

  scenario(`an undo spares a save and a retraction that it has not yet seen (${mode})`, (repo) => {
    const [ann, bo] = clones(repo, flags);
    for (const clone of [ann, bo]) [save, retract].forEach((act) => act(clone));
    ann.commit();
    includes(ann.tm("undo"), "Put back");
    includes(ann.tm("undo"), "Taken out");
    ann.tm("save", "-t", "main", "-s", "decisions", "Logs are JSON");
    land(repo, bo);
    fold(repo);
    land(repo, ann);
    assert.deepEqual(holdingIn(repo), ["Logs are JSON", "Use Redis"]);
  });

  scenario(`undoing what is uncommitted spares the same from a teammate, pulled since (${mode})`, (repo) => {
    const [ann, bo] = clones(repo, flags);
    for (const clone of [ann, bo]) [save, retract].forEach((act) => act(clone));
    bo.commit();
    pull(ann, bo);
    includes(ann.tm("undo"), BARRED);
    includes(ann.tm("undo"), KEPT);
    assert.deepEqual(holdingIn(ann), ["Use Redis"]);
    assert.equal(authorOfRedis(ann), "bo");
  });

  scenario(`an undo spares the same words that a teammate has retracted and saved anew (${mode})`, (repo) => {
    const [ann, bo] = clones(repo, flags);
    save(ann);
    ann.commit();
    pull(bo, ann);
    bo.tm("retract", "Redis");
    bo.commit();
    save(bo);
    bo.commit();
    pull(ann, bo);
    includes(ann.tm("undo"), KEPT);
  });

  scenario(`the same words from two merged threads hold until both are undone (${mode})`, (repo) => {
    const both = clones(repo, flags);
    for (const [i, clone] of both.entries()) branchWith(clone, `work-${i}`, "## Decisions\n- Use Redis");
    land(repo, ...both);
    repo.tm("tidy", "--yes", "--landed");
    repo.commit();
    for (const [i, clone] of both.entries()) {
      clone.git("switch", "-qc", "next");
      pull(clone, repo);
      includes(clone.tm("undo"), i ? "Taken out" : KEPT);
      land(repo, clone);
      assert.equal(authorOfRedis(repo), i ? undefined : "bo");
    }
  });

  scenario(`a retraction on an unmerged branch doesn't undo a teammate's on the trunk (${mode})`, (repo) => {
    const [ann, bo] = clones(repo, flags);
    for (const clone of [ann, bo]) retract(clone), clone.commit();
    ann.git("switch", "-q", "main");
    pull(ann, bo);
    includes(ann.fails(1, "undo"), "The last save is on branch ann. Nothing was changed.");
    assertClean(ann);
  });
}

scenario("on a solo trunk, an undo in the file itself spares what a branch has done too", (repo) => {
  const [ann] = clones(repo, []);
  for (const folder of [repo, ann]) [save, retract].forEach((act) => act(folder));
  repo.commit();
  land(repo, ann);
  includes(repo.tm("undo"), BARRED);
  includes(repo.tm("undo"), KEPT);
  assert.equal(authorOfRedis(repo), "ann");
  repo.commit();
  pull(ann, repo);
  includes(ann.tm("undo"), "Put back");
  includes(ann.tm("undo"), "Taken out");
  assert.deepEqual(holdingIn(ann), ["Use SQLite"]);
});

scenario("one author's two branches count as two, for an item of several lines too", (repo) => {
  project(repo).tm("save", "## Decisions\n### Mail\n- Send *twice*:\n  - by SMTP\n\n  And log it.");
  repo.commit();
  for (const branch of ["one", "two"]) {
    repo.git("switch", "-qc", branch, "main");
    save(repo);
    repo.tm("retract", "SMTP");
    repo.commit();
  }
  for (const branch of ["one", "two"]) mergeBranch(repo, branch);
  for (const answer of ["Not put back", KEPT, "Put back", "Taken out"]) includes(repo.tm("undo"), answer);
});

eachReleaseScenario("a release reads an undo, and keeps the count of repeats when it writes", (repo) => {
  const [ann, bo] = clones(repo, []);
  [ann, bo].forEach(save);
  retract(ann);
  land(repo, ann, bo);
  fold(repo);
  pull(ann, repo);
  ann.tm("undo");
  land(repo, ann);
  includes(released(repo).tm("context"), "Use Redis", "Use SQLite");
  released(repo).tm("save", "-s", "decisions", "Logs are JSON");
  repo.commit();
  pull(ann, repo);
  includes(ann.tm("undo"), KEPT);
});

scenario("undoing a save of words that one has just retracted leaves them retracted", (repo) => {
  const [ann] = clones(repo, ["--team"]);
  retract(ann);
  ann.tm("save", "-t", "main", "-s", "decisions", "Use SQLite");
  includes(ann.tm("undo"), "Taken out");
  includes(ann.tm("undo"), "Put back");
  assertClean(ann);
});
