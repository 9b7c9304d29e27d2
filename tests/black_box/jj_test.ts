import assert from "node:assert/strict";
import { project, startIn, threadAtStart } from "../support/branches.ts";
import { excludes, includes } from "../support/sandbox.ts";
import { summaryIn } from "../support/saving.ts";
import { vcsScenario } from "../support/vcs.ts";

function jj(repo, ...args) {
  const { code, err } = repo.exec("jj", ...args);
  assert.equal(code, 0, err);
}

/** With HEAD detached at the trunk's commit. */
function colocated(repo) {
  jj(project(repo), "git", "init", "--colocate");
  repo.write("a.txt", "\n");
  jj(repo, "commit", "-m", "work");
  jj(repo, "bookmark", "set", "main", "-r", "@-");
  assert.equal(repo.git("branch", "--show-current"), "");
  return repo;
}

/** A bookmark with a thread of its own, committed. */
function bookmarkWith(repo, name, summary) {
  jj(repo, "commit", "-m", "start");
  jj(repo, "bookmark", "create", name, "-r", "@-");
  includes(repo.tm("create", name), `linked to branch ${name}`);
  repo.tm("save", summary);
  jj(repo, "commit", "-m", "work");
  jj(repo, "bookmark", "set", name, "-r", "@-");
}

vcsScenario("with jj, the trunk's commit is the trunk, and a later one is not", (repo) => {
  colocated(repo).tm("save", "-s", "decisions", "Ship weekly");
  includes(summaryIn(repo, "main"), "Ship weekly");
  jj(repo, "commit", "-m", "work");
  repo.tm("save", "-s", "decisions", "Ship daily");
  excludes(summaryIn(repo, "main"), "Ship daily");
  jj(repo, "commit", "-m", "more");
  jj(repo, "bookmark", "set", "main", "-r", "@-");
  repo.tm("tidy", "--yes");
  includes(summaryIn(repo, "main"), "Ship daily");
});

vcsScenario("with jj, a bookmark's thread lands when the trunk moves, and a running server sees it", async (repo) => {
  bookmarkWith(colocated(repo), "login", "## Decisions\n- Sign in by link");
  assert.equal(await threadAtStart(repo), "login");
  const server = await repo.server();
  const ofMain = () => server.call("context_get", { threadId: "main" });
  jj(repo, "commit", "-m", "more");
  excludes(await ofMain(), "Sign in by link");
  jj(repo, "bookmark", "set", "main", "-r", "login");
  includes(await ofMain(), "Sign in by link");
  jj(repo, "new", "main");
  assert.equal(await threadAtStart(repo), "main");
  includes(await startIn(repo), "Sign in by link");
  jj(repo, "bookmark", "delete", "login");
  includes(repo.tm("tidy", "--yes", "--landed"), "login");
});

vcsScenario("with jj, origin's trunk counts though no bookmark follows it", (repo) => {
  project(repo).git("branch", "-m", "stable");
  repo.git("clone", "-q", ".", "../clone");
  repo.commit();
  const clone = repo.at("../clone");
  jj(clone, "git", "init", "--colocate");
  jj(clone, "bookmark", "forget", "stable");
  jj(clone, "git", "fetch");
  jj(clone, "new", "stable@origin");
  clone.tm("save", "-s", "decisions", "Ship weekly");
  includes(summaryIn(clone, "main"), "Ship weekly");
});

vcsScenario("doctor names what can't work with jj, and in a workspace that has no git", (repo) => {
  const said = (folder) => folder.exec(folder.bin, "doctor").out;
  excludes(said(repo.seed()), "with jj");
  jj(repo, "git", "init", "--colocate");
  includes(said(repo), "with jj", "bookmark");
  jj(repo, "workspace", "add", "../second");
  includes(said(repo.at("../second")), "jj without git");
});
