// A teammate on the release and one on this build take turns on one team store.
import assert from "node:assert/strict";
import { project } from "../support/branches.ts";
import { released, releaseScenario } from "../support/released.ts";
import { excludes, includesOnce } from "../support/sandbox.ts";
import { cloneOf } from "../support/team.ts";

/** Each has the words that a reader must find, of which the first names it. */
function itemsBy(who) {
  const [a, b, c, d, e, f] = ["alpha", "bravo", "charlie", "delta", "echo", "foxtrot"].map((word) => `${word}-${who}`);
  return [
    { section: "decisions", text: `Plain ${a}`, words: [a] },
    { section: "decisions", text: `- Two lines ${b}\n  and then ${c}`, words: [b, c] },
    { section: "constraints", text: `- Never do ${d}:\n  - push ${e}`, words: [d, e] },
    { section: "constraints", text: `### Staging\n- Skip ${f}`, words: [f] },
  ];
}

const ONLY_NEW = [
  { section: "dead-ends", text: "Polling golf-new", words: ["golf-new"] },
  { section: "constraints", text: "Avoid hotel-new:\n- india-new\n- juliet-new", words: ["hotel-new", "juliet-new"] },
];

function setUp(repo, ownerBuild) {
  const as = (build, folder) => build === "old" ? released(folder) : folder;
  const owner = as(ownerBuild, repo.with({ THREADMIND_AUTHOR: "ann" }));
  project(owner, "--team");
  const guest = as(ownerBuild === "old" ? "new" : "old", cloneOf(repo, "bo"));
  const share = (from) => {
    from.commit();
    (from === owner ? guest : owner).git("pull", "-q", "--ff-only", from.path, "main");
  };
  return { owner, guest, share };
}

for (const ownerBuild of ["old", "new"]) {
  for (const saver of ["owner", "guest"]) {
    for (const isTidied of [false, true]) {
      const build = (saver === "owner") === (ownerBuild === "old") ? "old" : "new";
      const name = `both builds read what the ${saver} saves and retracts with the ${build} one`;
      releaseScenario(`${name}${isTidied ? ", with tidies between" : ""}`, (repo) => {
        const team = setUp(repo, ownerBuild);
        const { owner, guest, share } = team;
        const items = [...itemsBy(build), ...build === "new" ? ONLY_NEW : []];
        const words = items.flatMap(({ words }) => words);
        const onBranch = (branch, work) => {
          // The owner's changes are notes only on a branch.
          if (isTidied) team[saver].git("switch", "-qc", branch);
          work(team[saver]);
          team[saver].commit();
          team[saver].git("switch", "-q", "main");
          if (isTidied) team[saver].git("merge", "-q", branch);
          share(team[saver]);
        };
        const check = (expect) => {
          for (const tidier of isTidied ? [undefined, guest, owner] : [undefined]) {
            if (tidier) {
              tidier.tm("tidy", "--yes");
              share(tidier);
            }
            for (const reader of [owner, guest]) expect(reader.tm("context", "main"));
          }
        };

        onBranch("saving", (folder) => {
          for (const { section, text } of items) folder.tm("save", "-t", "main", "-s", section, "--", text);
        });
        check((context) => includesOnce(context, "Use SQLite", ...words));
        onBranch("retracting", (folder) => {
          for (const { words } of items) folder.tm("save", "-t", "main", "--remove", words[0]);
        });
        check((context) => {
          includesOnce(context, "Use SQLite");
          excludes(context, ...words);
        });
      });
    }
  }

  for (const route of ["in place", "in a note"]) {
    releaseScenario(`an owner on the ${ownerBuild} build retracts, ${route}, what the other build saved`, (repo) => {
      const { owner, guest, share } = setUp(repo, ownerBuild);
      const items = [...itemsBy("guest"), ...ownerBuild === "old" ? ONLY_NEW : []];
      for (const { section, text } of items) guest.tm("save", "-t", "main", "-s", section, "--", text);
      share(guest);
      if (route === "in a note") owner.git("switch", "-qc", "feature");
      for (const { words } of items) owner.tm("save", "-t", "main", "--remove", words[0]);
      owner.commit();
      guest.git("pull", "-q", "--ff-only", owner.path, "HEAD");
      for (const reader of [owner, guest]) {
        includesOnce(reader.tm("context", "main"), "Use SQLite");
        excludes(reader.tm("context", "main"), ...items.flatMap(({ words }) => words));
      }
    });
  }
}

releaseScenario("a supersession still holds after the release has saved to its thread and merged it", (repo) => {
  repo.seed("--team").tm("save", "-s", "decisions", "--supersedes", "SQLite", "Use Postgres");
  released(repo).tm("save", "-s", "decisions", "Paginate by cursor");
  released(repo).tm("merge");
  includesOnce(released(repo).tm("context", "main"), "- Use SQLite", "- Use Postgres");
  includesOnce(repo.tm("context", "main"), "Use Postgres", "Paginate by cursor");
  excludes(repo.tm("context", "main"), "Use SQLite");
  assert.equal(JSON.parse(repo.read(".threadmind/projects/app.json")).formatVersion, 1);
});
