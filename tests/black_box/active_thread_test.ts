import assert from "node:assert/strict";
import { includes, scenario } from "../support/sandbox.ts";

let sessions = 0;
const startsOn = async (folder, payload = {}) => {
  const { context } = await folder.hook("session-start", {
    session_id: `new-${++sessions}`,
    source: "startup",
    ...payload,
  });
  return /thread ([\w-]+)[^,]*, ~\d+ tokens\.$/.exec(context)[1];
};

scenario("a new conversation's thread is chosen by branch", async (repo) => {
  repo.seed().git("switch", "-qc", "feature");
  assert.equal(await startsOn(repo), "api");
  includes(repo.tm("create", "Older"), "linked to branch feature");
  repo.tm("create", "Newer");
  repo.commit();
  assert.equal(await startsOn(repo, { source: "resume" }), "newer");
  repo.git("switch", "-qc", "other");
  assert.equal(await startsOn(repo), "main");
  repo.git("switch", "-q", "main");
  assert.equal(await startsOn(repo), "api");

  repo.git("clone", "-q", ".", "../clone");
  const clone = repo.at("../clone");
  clone.git("switch", "-q", "feature");
  assert.equal(await startsOn(clone), "older");
  assert.equal(clone.git("status", "--porcelain"), "");
});

scenario(
  "a conversation keeps its thread through a terminal's switch, /clear, a detached HEAD and a restart",
  async (repo) => {
    const host = repo.seed().with({ CLAUDE_PID: "4242" });
    await startsOn(host, { session_id: "first" });
    repo.tm("switch", "ui");
    assert.equal(await startsOn(host, { session_id: "first", source: "compact" }), "api");
    assert.equal(await startsOn(host, { session_id: "second", source: "clear" }), "api");
    assert.equal(await startsOn(repo), "ui");
    repo.git("switch", "-q", "--detach");
    includes(await (await repo.server()).callAs({ session_id: "second" }, "context_get"), "API (active)");
  },
);

scenario(
  "a call is tied to its conversation by a command hook, and a subagent's switch moves only itself",
  async (repo) => {
    const server = await repo.seed().server();
    await repo.hook("tool-call", { tool_use_id: "toolu_a", agent_id: "agent-1" });
    await repo.hook("tool-call", { tool_use_id: "toolu_b" });
    includes(await server.call("thread_switch", { threadId: "ui" }, "toolu_a"), "UI (active)");
    includes(await server.call("context_get", {}, "toolu_b"), "API (active)");
    includes(await server.callAs({ session_id: "session-1", agent_id: "agent-1" }, "context_get"), "UI (active)");
    assert.equal(await startsOn(repo), "api");
  },
);

scenario("the store is the nearest one within the repository, or the one that a variable names", async (repo) => {
  repo.seed();
  assert.equal(await startsOn(repo.at("src/deep")), "api");
  const nested = repo.at("vendor/lib");
  nested.git("init", "-q");
  assert.equal((await nested.hook("session-start")).out, "");
  assert.equal(await startsOn(nested.with({ CLAUDE_PROJECT_DIR: repo.path })), "api");
  assert.equal(await startsOn(nested.with({ THREADMIND_ROOT: repo.path })), "api");
});

scenario("a local store stays out of git, and a worktree without one uses it", (repo) => {
  repo.tm("init", "--local");
  repo.git("worktree", "add", "-qb", "side", "../side");
  repo.at("../side").tm("save", "-s", "decisions", "Shared");
  includes(repo.read(".threadmind/threads/repo/main.md"), "- Shared");
  assert.equal(repo.git("status", "--porcelain"), "");
});

scenario("outside git, local records stay in the store and out of a later repository", (repo) => {
  const plain = repo.at("../plain");
  plain.tm("init");
  plain.tm("save", "Works");
  plain.git("init", "-q");
  assert.deepEqual(plain.git("ls-files", "-o", "--exclude-standard").split("\n"), [
    ".threadmind/.gitignore",
    ".threadmind/README.md",
    ".threadmind/notes/plain/.gitkeep",
    ".threadmind/projects/plain.json",
    ".threadmind/threads/plain/main.md",
  ]);
});

scenario("a summary survives the removal of its worktree, in history", (repo) => {
  repo.seed().git("worktree", "add", "-qb", "side", "../side");
  const side = repo.at("../side");
  side.tm("create", "Side work");
  side.tm("save", "-s", "decisions", "Never committed");
  assert.ok(side.exists(".threadmind/threads/app/side-work.md"));
  repo.git("worktree", "remove", "--force", "../side");
  repo.tm("restore", "side-work");
  includes(repo.tm("context", "side-work"), "- Never committed");
});
