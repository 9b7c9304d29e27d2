import assert from "node:assert/strict";
import { dirname } from "pathe";
import { assertClean, branchWith, mergeBranch, project, startIn, threadAtStart } from "../support/branches.ts";
import { BIN, excludes, includes, scenario } from "../support/sandbox.ts";
import { summaryIn, threadFile } from "../support/saving.ts";
import { cloneOf } from "../support/team.ts";

const CONFIG = ".threadmind/config.json";

/** A decision about a file, both committed. */
function describeFile(repo, text = "one\n") {
  repo.write("a.txt", text);
  repo.commit();
  repo.tm("save", "-s", "state", "--path", "a.txt", "Half written");
  repo.commit();
}

/** The same folder, with a script in front of git. */
function withGit(repo, script) {
  repo.write("../bin/git", `#!/bin/sh\n${script}\nPATH=/usr/bin:/bin exec git "$@"\n`, { mode: 0o755 });
  return repo.with({ PATH: `${repo.file("../bin")}:${repo.env.PATH}` });
}

scenario("a git that hangs is given up on, once, and the start still has the memory", async (repo) => {
  branchWith(project(repo), "queue", "## Decisions\n- Queue in Postgres");
  mergeBranch(repo, "queue");
  const calls = repo.file("../calls");
  const start = await startIn(withGit(repo, `echo >> ${calls}; exec sleep 600`));
  includes(start, "Use SQLite", "Queue in Postgres", "Git did not answer within 5 s");
  assert.equal(repo.read(calls), "\n");
}, { ignore: Deno.env.has("IS_STAND_IN") });

scenario("tidy keeps a revert that conflicts in a thread's file", (repo) => {
  project(repo).tm("save", "-s", "decisions", "A mistake");
  repo.commit();
  repo.tm("save", "-s", "decisions", "Ship weekly");
  repo.commit();
  assert.equal(repo.exec("git", "revert", "--no-edit", "HEAD~").code, 1);
  repo.tm("tidy", "--yes");
  assert.equal(summaryIn(repo, "main"), "## Decisions\n\n- Use SQLite\n- Ship weekly");
});

scenario("config.json stays out of git on a branch older than init", async (repo) => {
  repo.git("branch", "old");
  project(repo).git("switch", "-q", "old");
  await repo.hook("session-start", { source: "startup" });
  repo.commit();
  assert.equal(repo.git("ls-files"), "README.md");
  repo.git("switch", "-q", "main");
  assertClean(repo);
});

scenario("a tracked config.json is never written, and check reports it", async (repo) => {
  repo.seed().git("add", "-f", CONFIG);
  await startIn(repo);
  assert.equal(repo.git("diff", "--name-only"), "");
  repo.commit();
  await startIn(repo);
  await (await repo.server()).callAs({ session_id: "session-1" }, "thread_switch", { threadId: "ui" });
  includes(repo.fails(1, "switch", "ui"), `git rm --cached ${CONFIG}`);
  assertClean(repo);
  includes(repo.fails(1, "check"), "git tracks it");
  repo.git("rm", "-q", "--cached", CONFIG);
  repo.tm("switch", "ui");
});

scenario("a sparse checkout that hides the store is named with its cure, and init refuses", async (repo) => {
  const clone = cloneOf(project(repo), "bo", repo.path, "--sparse");
  const cure = "git sparse-checkout add .threadmind";
  includes((await clone.hook("session-start", { source: "startup" })).notice, cure);
  for (const command of ["init", "tree", "context", "check"]) includes(clone.fails(1, command), cure);
  includes(await (await clone.server()).refused("project_create", { title: "App" }), cure);
  assertClean(clone);
  clone.git(...cure.split(" ").slice(1));
  includes(await startIn(clone), "Use SQLite");
});

const FAILURES = {
  "refuses another owner's repository": [
    (repo) => repo.with({ GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" }),
    "safe.directory",
  ],
  "fails": [(repo) => withGit(repo, "echo 'fatal: bad object' >&2; exit 128"), "bad object"],
  "is missing": [(repo) => repo.with({ PATH: dirname(BIN) }), "Git was not found"],
  "can't read its index": [(repo) => {
    repo.write(".git/index", "damaged");
    return repo;
  }, "index"],
};
for (const [name, [arrange, reason]] of Object.entries(FAILURES)) {
  scenario(`when git ${name}, no command reports that all is well`, async (repo) => {
    branchWith(project(repo), "login", "## Decisions\n- Sign in by link");
    mergeBranch(repo, "login");
    const broken = arrange(cloneOf(repo, "bo"));
    for (const command of [["check", "--strict"], ["diff"], ["tidy", "--yes"]]) {
      includes(broken.fails(1, ...command), reason);
    }
    const context = await startIn(broken);
    includes(context, "Use SQLite", "Sign in by link");
    if (reason !== "index") { for (const said of [context, broken.tm("tree")]) includes(said, reason); }
  }, { ignore: Deno.build.os === "windows" });
}

scenario("tidy in a clone that has fetched one ref leaves a live branch's thread alone", (repo) => {
  branchWith(project(repo), "login", "## Decisions\n- Sign in by link");
  mergeBranch(repo, "login", "squash", { keep: true });
  const ci = repo.at("../ci");
  ci.git("init", "-q");
  ci.git("remote", "add", "origin", repo.path);
  ci.git("fetch", "-q", "--depth=1", "origin", "+refs/heads/main:refs/remotes/origin/main");
  ci.git("checkout", "-qB", "main", "origin/main");
  assert.equal(ci.tm("tidy", "--yes", "--landed"), "Nothing to tidy.");
  assertClean(ci);
});

scenario("a file committed with CRLF is not stale under core.autocrlf", (repo) => {
  project(repo).write("a.txt", "one\r\n");
  repo.commit();
  repo.git("config", "core.autocrlf", "true");
  repo.tm("save", "-s", "state", "--path", "a.txt", "Half written");
  excludes(repo.tm("context"), "stale");
  repo.git("add", ".threadmind");
  repo.git("commit", "-qm", "memory");
  excludes(repo.tm("context"), "stale");
});

scenario("an empty folder where a packed ref would be changes nothing", async (repo) => {
  branchWith(project(repo), "feat", "## State\n- Half done");
  repo.git("pack-refs", "--all");
  repo.at(".git/refs/heads/feat");
  assert.equal(await threadAtStart(repo), "feat");
});

scenario("log.showSignature changes nothing", (repo) => {
  describeFile(project(repo));
  repo.write("../sign", "#!/bin/sh\ncat >/dev/null; echo sig; printf '\\n[GNUPG:] SIG_CREATED \\n' >&2\n", {
    mode: 0o755,
  });
  repo.git("config", "gpg.program", repo.file("../sign"));
  repo.git("config", "commit.gpgSign", "true");
  repo.git("config", "log.showSignature", "true");
  repo.write("a.txt", "two\n");
  repo.commit();
  includes(repo.tm("context"), "Possibly stale");
}, { ignore: Deno.build.os === "windows" });

scenario("a checkout whose repository GIT_DIR names is in git", (repo) => {
  describeFile(project(repo));
  Deno.renameSync(repo.file(".git"), repo.file("../elsewhere.git"));
  const named = repo.with({ GIT_DIR: "../elsewhere.git" });
  named.git("switch", "-qc", "feat");
  includes(named.tm("create", "Feat"), "linked to branch feat");
  named.write("a.txt", "two\n");
  named.commit();
  includes(named.tm("context", "main"), "Possibly stale");
});

scenario("a note that is edited in place is seen, in a landed thread too", async (repo) => {
  branchWith(project(repo, "--team"), "login", "## Decisions\n- Sign in by link");
  mergeBranch(repo, "login");
  repo.tm("save", "-t", "login", "-s", "decisions", "Links last an hour");
  includes(await startIn(repo), "Use SQLite", "an hour");
  for (const note of repo.files(".threadmind/notes")) {
    repo.write(note, repo.read(note).replace("SQLite", "DuckDB").replace("an hour", "one day"));
  }
  includes(await startIn(repo), "Use DuckDB", "one day");
});

scenario("diff after a tidy starts no git process for each note", (repo) => {
  project(repo, "--team");
  const [note] = repo.files(".threadmind/notes").filter((name) => name.endsWith(".md"));
  for (let i = 10; i < 90; i++) {
    repo.write(note.replace(/\.md$/, `${i}.md`), repo.read(note).replace("SQLite", `store ${i}`));
  }
  repo.commit();
  repo.tm("tidy", "--yes");
  includes(repo.read(threadFile("main")), "store 89");
  withGit(repo, `echo >> "${repo.file("../calls")}"`).tm("diff");
  assert.ok(repo.read("../calls").length <= 5);
}, { ignore: Deno.build.os === "windows" });
