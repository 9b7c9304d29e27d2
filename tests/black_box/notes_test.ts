import assert from "node:assert/strict";
import { excludes, includes, scenario } from "../support/sandbox.ts";
import { bare } from "../support/saving.ts";
import { cloneOf } from "../support/team.ts";

const notesOf = (repo) => repo.files(".threadmind/notes").filter((file) => file.endsWith(".md"));
const decide = (repo, thread, text) => repo.tm("save", "-t", thread, "-s", "decisions", text);
const squash = (repo, branch) => (repo.git("merge", "-q", "--squash", branch), repo.commit("squashed"));

scenario("off its branch a thread gets one readable note for each commit, which `diff` shows", (repo) => {
  repo.seed().git("switch", "-qc", "feature");
  decide(repo, "main", "Use Postgres");
  repo.tm("save", "-t", "main", "--remove", "SQLite");
  includes(repo.tm("save", "-t", "main", "-s", "state", "--replace", "Migrating"), "Wrote .threadmind/notes/app/main.");
  const [first, ...others] = notesOf(repo);
  assert.match(first, /^\.threadmind\/notes\/app\/main\.\d{8}T\d{9}Z-[0-9a-f]{8}\.md$/);
  const text = repo.read(first);
  assert.deepEqual([bare(text).replace(/(author|time): .*/g, "$1"), others], [
    '---\nauthor\nbranch: feature\ntime\nreplaces: ["state"]\n---\n\n' +
    "## Decisions\n\n- ~~Use SQLite~~\n- Use Postgres\n\n## State\n\n- Migrating\n",
    [],
  ]);
  assert.equal(
    repo.tm("diff"),
    `main (changed): ${first}
  - decisions: Use SQLite
  - state: Root state
  + decisions: Use Postgres
  + state: Migrating`,
  );
  repo.commit();
  decide(repo, "main", "Oops");
  includes(repo.tm("save", "-t", "main", "--remove", "Oops"), "nothing left to say");
  includes(repo.tm("diff"), "All the memory is committed.", "--base");
  assert.equal(repo.read(first), text);
  includes(repo.tm("search", "postgres"), "thread main, decisions");
  includes(repo.tm("tidy", "--yes"), "Leave 1 note of main: only the trunk folds");
  repo.tm("restore", "main", "2");
  includes(repo.tm("context", "main"), "Use SQLite");
  assert.equal(repo.git("status", "--porcelain", ".threadmind/threads"), "");
});

scenario("a note is stamped after those it has read, whatever the clock says", (repo) => {
  repo.seed().write(
    ".threadmind/notes/app/main.20990101T000000Z-x.md",
    "\ufeff---\r\nAuthor: bo\r\n---\r\n## decisions:\r\n* From the future\r\n",
  );
  repo.write(".threadmind/notes/app/ghost.20200101T000000Z-x.md", "---\n---\n- Of no thread");
  repo.commit();
  repo.git("switch", "-qc", "feature");
  repo.tm("save", "-t", "main", "--remove", "future");
  excludes(repo.tm("context"), "future", "Warning", "Of no thread");
});

scenario("an uncommitted note from another branch is never folded, and still can't undo a save", (repo) => {
  repo.seed().git("switch", "-qc", "feature");
  decide(repo, "main", "Belongs to the branch");
  repo.git("switch", "-q", "main");
  includes(decide(repo, "main", "On the trunk"), "threads/app/main.md");
  includes(repo.tm("tidy", "--yes"), "Leave 1 note");
  excludes(repo.read(".threadmind/threads/app/main.md"), "Belongs");
  repo.tm("save", "-t", "main", "--remove", "Belongs");
  excludes(repo.tm("context"), "Belongs");
});

scenario("with stacked branches squashed, a folded and retracted item doesn't come back", (repo) => {
  repo.seed().git("switch", "-qc", "lower");
  repo.tm("create", "Lower");
  decide(repo, "main", "Doomed in main");
  decide(repo, "lower", "Doomed in lower");
  repo.commit();
  repo.git("switch", "-qc", "upper");
  decide(repo, "main", "From upper");
  repo.commit();
  repo.git("switch", "-q", "main");
  squash(repo, "lower");
  includes(repo.tm("tidy"), "Fold 1 note into main.", "Nothing was changed");
  repo.tm("tidy", "--yes");
  for (const thread of ["main", "lower"]) repo.tm("save", "-t", thread, "--remove", "Doomed");
  repo.commit();
  assert.equal(repo.exec("git", "merge", "--squash", "upper").code, 1);
  assert.equal(notesOf(repo).length, 2);
  includes(repo.tm("tidy", "--yes"), "which one retracted:\n  - Doomed in lower");
  includes(repo.tm("context", "lower"), "From upper");
  excludes(repo.tm("context", "lower"), "Doomed", "Warning");
  repo.commit();
  repo.tm("tidy", "--yes");
  assert.deepEqual(repo.files(".threadmind/notes"), [".threadmind/notes/app/.gitkeep"]);
});

for (const style of ["merge", "diff3"]) {
  scenario(`a conflicted thread (${style} style) is named in the context, and tidy keeps both sides`, async (repo) => {
    repo.seed().git("switch", "-qc", "feature");
    repo.tm("create", "Feature");
    repo.commit();
    repo.git("switch", "-q", "main");
    squash(repo, "feature");
    decide(repo, "feature", "From the trunk");
    repo.commit();
    repo.git("switch", "-q", "feature");
    repo.tm("save", "## Decisions\n- From the branch\n## Constraints\n- A rule");
    repo.commit();
    assert.equal(repo.exec("git", "-c", `merge.conflictStyle=${style}`, "merge", "main").code, 1);
    includes((await repo.hook("session-start")).context, "has conflict markers. `threadmind tidy` resolves them.");
    repo.tm("tidy", "--yes");
    includes(repo.tm("context"), "- From the trunk\n- From the branch", "- A rule");
    assert.equal(repo.tm("check"), "No faults found.");
  });
}

scenario(
  "clones and worktrees load the branch's thread at once, and the trunk gets its facts only by merge",
  async (repo) => {
    repo.seed().git("switch", "-qc", "feature");
    repo.tm("create", "Feature");
    decide(repo, "main", "A branch's fact");
    repo.commit();
    const clones = [cloneOf(repo, "full"), cloneOf(repo, "shallow", `file://${repo.path}`, "--depth=1")];
    repo.git("switch", "-q", "main");
    repo.git("worktree", "add", "-q", "../tree", "feature");
    for (const folder of [...clones, repo.at("../tree")]) {
      includes((await folder.hook("session-start")).context, "## Thread: Feature (active)", "A branch's fact");
      assert.equal(folder.git("status", "--porcelain"), "");
    }
    excludes(repo.tm("context"), "A branch's fact");
    repo.git("merge", "-q", "feature");
    includes(repo.tm("context"), "A branch's fact");

    repo.git("worktree", "remove", "--force", "../tree");
    repo.git("branch", "-d", "feature");
    includes(repo.tm("tidy", "--yes"), "Could merge feature, whose branch feature is gone");
    excludes(repo.tm("tree"), "[done]");
    includes(repo.tm("tidy", "--merge", "feature"), "Merged feature into api");
  },
);

scenario("a decision retracted on one branch stays so when another adds to its section", (repo) => {
  repo.seed().git("switch", "-qc", "one");
  repo.tm("save", "-t", "main", "--remove", "SQLite");
  repo.commit();
  repo.git("switch", "-qc", "two", "main");
  decide(repo, "main", "Use Vite");
  repo.commit();
  repo.git("merge", "-q", "--no-edit", "one");
  includes(repo.tm("context", "main"), "## Decisions\n\n- Use Vite\n\n");
});

scenario("a delete off the thread's branch is a note, which can be undone and which tidy carries out", async (repo) => {
  repo.seed().git("switch", "-qc", "feature");
  const { call } = await repo.server();
  await call("thread_delete", { threadId: "ui" });
  excludes(repo.tm("tree"), "── ui");
  repo.tm("restore", "ui");
  assert.equal(repo.git("status", "--porcelain"), "");
  await call("thread_delete", { threadId: "ui" });
  includes(repo.tm("tidy", "--yes", "--as-trunk"), "Folded 1 note");
  assert.equal(repo.git("status", "--porcelain"), " D .threadmind/threads/app/ui.md");
});

scenario("with many notes, one that is edited by hand is read afresh", (repo) => {
  const note = (i, text) => repo.write(`.threadmind/notes/app/api.20200101T000000Z-${i}.md`, `---\n---\n- ${text}`);
  repo.seed();
  for (let i = 10; i < 40; i++) note(i, `Item ${i}`);
  assert.equal(repo.tm("context"), repo.tm("context"));
  note(20, "Edit 20");
  includes(repo.tm("context"), "- Item 19\n- Edit 20\n");
});

scenario("a store kept out of git is always edited in place", (repo) => {
  repo.seed("--local", "--team").git("switch", "-qc", "feature");
  includes(decide(repo, "main", "In place"), "threads/app/main.md");
});

scenario("team rules hold through tools, commands and notes", async (repo) => {
  const [ann, bo] = ["ann", "bo"].map((name) => repo.with({ THREADMIND_AUTHOR: name }));
  ann.seed("--team");
  decide(bo, "api", "Bo's idea");
  bo.tm("create", "Child", "--parent", "api");
  repo.commit();
  ann.tm("tidy", "--yes");
  repo.commit();

  const { refused } = await bo.server();
  const attempts = [
    ["summary_update", { threadId: "api", content: "All new" }],
    ["summary_update", { threadId: "api", content: "New", section: "state", replaceSection: true }],
    ["summary_update", { threadId: "api", remove: ["REST"] }],
    ["thread_rebase", { threadId: "api", newParentId: "ui" }],
    ["thread_delete", { threadId: "ui" }],
    ["thread_status", { threadId: "api", status: "abandoned" }],
    ["thread_merge", { threadId: "api" }],
    ["thread_merge", { threadId: "child", parentSummary: "Mine now" }],
  ];
  for (const attempt of attempts) includes(await refused(...attempt), "only the author of", "ann");
  for (const args of [["save", "-t", "api", "New"], ["done", "-t", "api"], ["restore", "api", "1"]]) {
    includes(bo.fails(1, ...args), "only the author of api");
  }
  includes(await (await ann.server()).refused("thread_delete", { threadId: "api" }), "only the author of child, bo");
  assert.equal(repo.git("status", "--porcelain"), "");

  bo.tm("save", "-t", "api", "--remove", "Bo's idea");
  const forged = "---\nauthor: bo\nstatus: done\ndeleted: true\n---\n## Decisions\n- ~~REST, not GraphQL~~\n- Allowed";
  repo.write(".threadmind/notes/app/api.20990101T000000Z-x.md", forged);
  includes(
    repo.tm("context", "api"),
    "## Decisions\n\n- REST, not GraphQL\n- Allowed\n\nThreadMind: project app, thread api, ",
  );
  includes(repo.tm("check"), "api.20990101T000000Z-x.md:1: warning: Does what only");
});

for (const flags of [[], ["--team"]]) {
  scenario(`a branch that merges late doesn't undo a newer state or status (init ${flags})`, (repo) => {
    repo.seed(...flags).git("switch", "-qc", "slow");
    for (const section of ["state", "next-steps"]) repo.tm("save", "-t", "api", "-s", section, "--replace", "Older");
    repo.tm("abandon", "Too slow");
    repo.commit();
    repo.git("switch", "-q", "main");
    repo.tm("save", "-s", "state", "--replace", "Newer");
    repo.tm("save", "-s", "next-steps", "Added since");
    repo.tm("done");
    repo.commit();
    repo.tm("tidy", "--yes");
    repo.commit();
    repo.git("merge", "-q", "--no-edit", "slow");
    includes(repo.tm("context", "api"), "## State\n\n- Newer\n\n## Next steps\n\n- Added since\n- Older", "api [done]");
  });
}

scenario(
  "tidy leaves a deleted thread that has gained a child, and linked threads in a single-branch clone",
  async (repo) => {
    repo.seed("--team").git("switch", "-qc", "feature");
    repo.tm("create", "Child", "--parent", "ui");
    repo.commit();
    repo.git("switch", "-q", "main");
    await (await repo.server()).call("thread_delete", { threadId: "ui" });
    repo.commit();
    repo.git("merge", "-q", "--no-edit", "feature");
    decide(repo, "child", "From the trunk");
    repo.commit();
    const plan = cloneOf(repo, "ci", repo.path, "--single-branch").tm("tidy");
    includes(plan, "of ui: one deletes it, but child is under it", "of child: its branch feature may still exist");
    includes(repo.tm("restore", "child", "1"), 'decision: "From the trunk"');
  },
);
