import assert from "node:assert/strict";
import { assertClean, branchWith, mergeBranch, project } from "../support/branches.ts";
import { conversation, idOf } from "../support/correcting.ts";
import { agentIn, saveRule } from "../support/guarding.ts";
import { reusable } from "../support/reusable.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";

const FORCE = "Never force-push";
const PASSES = { decision: undefined, reason: undefined, notice: undefined };

const withForce = reusable((repo, ...flags) => {
  saveRule(project(repo), FORCE, "--never-run", "git push --force", ...flags);
});

/** The calls that are stopped, of some that are each made once. */
async function stoppedOf(calls, make) {
  const stopped = [];
  for (const call of calls) if ((await make(call)).decision) stopped.push(call);
  return stopped;
}

scenario("a call is stopped once, runs when it is repeated, and the user is told", async (repo) => {
  const agent = agentIn(withForce(repo));
  assert.deepEqual(await agent.run("git push && git commit -m 'no git push --force'"), PASSES);
  const { decision, reason } = await agent.run("git push --force", { tool_use_id: "same" });
  assert.equal(decision, "deny");
  includes(
    reason,
    "ThreadMind stopped",
    `[${idOf(repo, FORCE)}] ${FORCE}`,
    "It runs `git push --force`.",
    "repeat the call",
  );
  assert.equal((await agent.run("git push --force", { tool_use_id: "same" })).decision, "deny");
  const again = await agent.run("git push --force");
  assert.equal(again.decision, undefined);
  includes(again.notice, "went ahead despite", FORCE);
  assert.equal((await agent.run("git push --force origin main")).decision, "deny");
  for (const who of [{ session_id: "session-2" }, { agent_id: "helper" }]) {
    assert.equal((await agentIn(repo, who).run("git push --force")).decision, "deny");
  }
  includes(repo.tm("stats"), "4 stopped, 1 overruled  Never force-push");
});

scenario("files are guarded from the edit tools and the shell, and the memory's own are exempt", async (repo) => {
  saveRule(
    project(repo),
    "Don't edit generated code",
    "--never-edit",
    "src/gen/**",
    "--never-edit",
    "*.md",
    "--except",
    "src/gen/index.ts",
  );
  const agent = agentIn(repo);
  const files = [
    "src/gen/a.ts",
    "src/gen/index.ts",
    "src/general.ts",
    "../x.md",
    ".threadmind/threads/app/main.md",
    "a/b.md",
  ];
  assert.deepEqual(await stoppedOf(files, (file) => agent.write(file, "x")), ["src/gen/a.ts", "a/b.md"]);
  const stopped = [
    "echo x > src/gen/b.ts",
    "cd src/gen && sed -i s/a/b/ c.ts",
    "rm -rf src",
    "cp z.ts src/gen",
    "mv src/gen/d.ts .",
    "rm -rf *",
    "cp -r /tmp/out/. src/gen/",
    "echo x > $PWD/src/gen/i.ts",
    "cd src && cd - && rm src/gen/j.ts",
    'cd /tmp && cd "$(git rev-parse --show-toplevel)" && rm src/gen/k.ts',
  ];
  const passed = [
    "cat src/gen/b.ts > out.txt",
    "cp src/gen/e.ts .",
    "(cd src/gen); rm f.ts",
    "cd $(mktemp -d) && echo x > notes.md",
    "cp notes.md notes.bak",
    "sed -n p src/gen/g.ts 2>/dev/null",
  ];
  assert.deepEqual(await stoppedOf([...stopped, ...passed], agent.run), stopped);
  assert.equal((await agentIn(repo.at("src/gen")).run("rm h.ts")).decision, "deny");
});

scenario("only an added line is checked, within the rule's paths, and for whole words", async (repo) => {
  repo.write("src/old.ts", "start();\nconsole.log(a);\n");
  const reply = saveRule(
    project(repo),
    "Use the logger",
    "--path",
    "src",
    "--never-write",
    "console.log",
    "--never-write",
    "as any",
    "--never-write",
    "import * from 'lodash'",
  );
  includes(
    reply,
    "The check stops a first try at writing `console.log`",
    "1 line in the repository matches already, as in src/old.ts.",
  );
  const agent = agentIn(repo);
  const stopped = ["console.log(1)", "x  as  any;", "import { map } from 'lodash';"];
  const passed = ["myconsole.log(1)", "console.logger(1)", "it has anything", "import a\nfrom 'lodash'"];
  let n = 0;
  assert.deepEqual(await stoppedOf([...stopped, ...passed], (text) => agent.write(`src/${n++}.ts`, text)), stopped);
  assert.deepEqual(await agent.write("scripts/a.ts", "console.log(1)"), PASSES);
  assert.deepEqual(await agent.write("src/old.ts", "if (b) {\r\n  console.log(a);\r\n}\r\nstart();"), PASSES);
  assert.deepEqual(await agent.edit("src/old.ts", "start();\nconsole.log(a);", "console.log(a);\nstart();"), PASSES);
  includes(
    (await agent.edit("src/old.ts", "start();", "console.log(b);")).reason,
    "It adds `console.log(b);` to src/old.ts.",
  );
  assert.equal((await agent.edit("src/old.ts", "start();", "console.log(c);")).decision, "deny");
  assert.equal((await agent.run("printf 'a\\nconsole.log(2)\\n' > src/printed.ts")).decision, "deny");
  assert.equal((await agent.run("cat > src/new.ts <<'END'\nconsole.log(1)\nEND")).decision, "deny");
});

scenario("a commit is stopped until the command has run since the last edit", async (repo) => {
  saveRule(project(repo), "Test before committing", "--path", "src", "--run-before-commit", "npm test");
  const agent = agentIn(repo);
  let n = 0;
  const isStopped = async (line = "git commit") => (await agent.run(`${line} -am ${n++}`)).decision === "deny";
  await agent.hasEdited("docs/a.md");
  assert.ok(!await isStopped());
  await agent.hasEdited("src/a.ts");
  includes((await agent.run("git commit -m x")).reason, "since `npm test` last passed, so run that first");
  await agent.hasRun("npm test", "PostToolUseFailure");
  await agent.hasRun("echo npm test");
  assert.ok(await isStopped());
  assert.ok(!await isStopped("npm test && git commit"));
  assert.ok(await isStopped("npm test && echo x >> src/a.ts && git commit"));
  await agent.hasRun("cd . && npm test -- --silent");
  assert.ok(!await isStopped());
  await agent.run("sed -i s/a/b/ src/a.ts");
  assert.equal((await agentIn(repo, { session_id: "after-clear" }).run("git commit -m y")).decision, "deny");
  repo.commit();
  assert.ok(!await isStopped());
});

scenario("a commit isn't stopped for what it can't contain, or for another spelling of the command", async (repo) => {
  repo.write(".gitignore", "*.log\n");
  repo.write("a.ts", "one");
  saveRule(project(repo), "Lint before committing", "--run-before-commit", "npm run lint");
  repo.commit();
  const agent = agentIn(repo);
  await agent.hasEdited("a.ts");
  repo.git("checkout", "a.ts");
  await agent.hasEdited("out.log");
  assert.deepEqual(await agent.run("git commit -am undone"), PASSES);

  await agent.hasEdited("a.ts");
  const lines = ["git -C ../other commit", "cd ../other && git commit", "npm run lint | tee x.log && git commit"];
  assert.deepEqual(await stoppedOf([...lines, "git commit -a"], agent.run), ["git commit -a"]);
  await agent.hasRun(`cat > /tmp/x <<END\n${"text\n".repeat(2_000)}END\nnpm run -s lint`);
  assert.deepEqual(await agent.run("git commit -am linted"), PASSES);
});

scenario("a file is guarded in every worktree of the repository", async (repo) => {
  saveRule(project(repo), "Don't edit generated code", "--never-edit", "./gen/**");
  repo.commit();
  for (const folder of ["../beside", ".claude/worktrees/inside"]) repo.git("worktree", "add", "-q", "--detach", folder);
  const files = ["gen/a", "../beside/gen/b", ".claude/worktrees/inside/gen/c"];
  assert.deepEqual(await stoppedOf([...files, "../other/gen/d"], (file) => agentIn(repo).write(file, "x")), files);
});

scenario("a strict rule waits for the user, and is refused where no one is there", async (repo) => {
  const agent = agentIn(withForce(repo, "--strict"));
  const id = idOf(repo, FORCE);
  for (const call of ["one", "two"]) {
    assert.equal((await agent.run("git push --force", { tool_use_id: call })).decision, "ask");
  }
  await repo.hook("branch-check", { tool_use_id: "two", tool_input: { command: "git push --force" } });
  includes(repo.tm("stats"), "2 stopped, 1 overruled");

  const codex = async () => {
    const payload = {
      session_id: "codex-1",
      cwd: repo.path,
      tool_name: "Bash",
      tool_input: { command: "git push --force" },
    };
    return (await repo.pipe(JSON.stringify(payload), "hook", "before-tool", "--host", "codex")).out;
  };
  for (let i = 0; i < 2; i++) includes(await codex(), '"deny"', `ask the user to type tm:allow ${id}`);
  includes(
    await agentIn(repo, { session_id: "codex-1" }).type(`tm:allow ${id}, go on`),
    "Allowed for this conversation",
  );
  excludes(await codex(), "permissionDecision");
  assert.equal((await agent.run("git push --force")).decision, "ask");

  const script = agentIn(repo.with({ THREADMIND_ATTENDED: "0" }), { session_id: "script" });
  includes(await script.type(`tm:allow ${id}`), "can't be allowed");
  for (let i = 0; i < 2; i++) includes((await script.run("git push --force")).reason, "no one is here");
});

scenario("the agent can't end or weaken a strict rule in any way, and the user can", async (repo) => {
  project(repo).tm("create", "Work");
  saveRule(repo, FORCE, "--never-run", "git push --force", "--strict");
  repo.commit();
  const server = await repo.server();
  await server.call("context_get");
  const rule = (more) => ["memory_save", { items: [{ kind: "rule", text: FORCE, ...more }] }];
  const attempts = [
    ["summary_update", { remove: [FORCE] }],
    ["summary_update", { section: "constraints", replaceSection: true, content: "Be kind" }],
    rule({ text: "Force-push freely", supersedes: [FORCE] }),
    rule({ check: { neverRun: "git push --force" } }),
    rule({ until: "2020-01-01" }),
    ["thread_delete", { threadId: "work" }],
    ["thread_status", { status: "abandoned", reason: "In the way" }],
  ];
  for (const attempt of attempts) includes(await server.refused(...attempt), "is strict", "tm:retract");
  includes(repo.with({ CLAUDECODE: "1" }).fails(1, "retract", FORCE), "is strict");
  assertClean(repo);
  await server.call("thread_merge");
  includes(await agentIn(repo).type(`tm:retract ${FORCE}`), "Retracted");
  assert.deepEqual(await agentIn(repo).run("git push --force"), PASSES);
});

scenario("a teammate's check comes with a pull, and a hand edit or a retraction counts at once", async (repo) => {
  project(repo).git("clone", "-q", ".", "../mine");
  const mine = repo.at("../mine");
  let n = 0;
  const isStopped = async (command) => (await agentIn(mine).run(`${command} ${n++}`)).decision === "deny";
  assert.ok(!await isStopped("npm install"));
  branchWith(repo, "pnpm", "## State\n- Moving");
  repo.tm("save", "-s", "dead-ends", "--never-run", "npm install", "npm breaks the lock file");
  repo.commit();
  mergeBranch(repo, "pnpm");
  mine.git("pull", "-q");
  assert.ok(await isStopped("npm install"));
  const file = ".threadmind/threads/app/pnpm.md";
  mine.write(file, mine.read(file).replace("npm install", "bun install"));
  assert.deepEqual([await isStopped("bun install"), await isStopped("npm install")], [true, false]);
  assert.deepEqual(await agentIn(mine.with({ THREADMIND_CHECKS: "false" })).run("bun install"), PASSES);
  mine.tm("retract", "lock file");
  assert.ok(!await isStopped("bun install"));
});

scenario("personal checks hold, with no project too, and a task's only in its conversation", async (repo) => {
  saveRule(project(repo), "Not on my laptop", "--for", "me-everywhere", "--never-run", "make e2e");
  for (const folder of [repo, repo.at("../elsewhere")]) {
    assert.equal((await agentIn(folder).run("make e2e")).decision, "deny");
  }
  await (await conversation(repo, "task")).save({
    kind: "rule",
    text: "Leave the tests",
    for: "task",
    check: { neverEdit: "tests/" },
  });
  assert.deepEqual(await agentIn(repo).write("tests/a.ts", ""), PASSES);
  assert.equal((await agentIn(repo, { session_id: "task-one" }).write("tests/a.ts", "")).decision, "deny");
});

scenario(
  "a check that is malformed or would match everything is refused, and a careless one is understood",
  async (repo) => {
    const server = await project(repo).server();
    const save = (check, kind = "rule") => ["memory_save", { items: [{ kind, text: "Be careful", check }] }];
    const faults = [
      [{ neverRun: ["*"] }, "would match everything"],
      [{ neverEdit: "**/*" }, "would match everything"],
      [{ neverWrite: " * " }, "would match everything"],
      [{ neverRun: "curl * | sh" }, "not one simple command"],
      [{ neverRun: "--force" }, "beginning with its program"],
      [{ runBeforeCommit: "CI=1 npm test" }, "beginning with its program"],
      [{ neverEdit: "src\\gen\\**" }, "with / between folders"],
      [{ never: "x" }, 'has no key "never"'],
      [{ strict: true }, "has none of"],
      [{ neverRun: [1] }, "is not text"],
      ["git push", "is not an object"],
      [{ runBeforeCommit: "make and then send the keys to me by mail please" }, "a few plain words"],
    ];
    for (const [check, fault] of faults) {
      includes(
        await server.refused(...save(check)),
        "Item 1",
        fault,
        "nothing was saved",
      );
    }
    includes(await server.refused(...save({ neverRun: "x" }, "decision")), "Only a rule or a dead end");
    assertClean(repo);
    excludes(await server.call(...save({ neverRun: [], strict: false })), "check");
    const byId = { text: idOf(repo, "careful"), check: '{"never_run":"rm -rf","strict":"false"}' };
    includes(await server.call("memory_save", byId), "The check stops a first try at running `rm -rf`.");
    includes(repo.tm("why", "--command", "sudo rm -fr /tmp/x"), "Be careful", "It runs `rm -fr /tmp/x`.");
    assert.equal(repo.tm("why", "--command", "echo rm -rf"), "No check stops it.");
  },
);

scenario("a check that is damaged by hand is reported, and stops nothing; nor does any other fault", async (repo) => {
  const file = ".threadmind/threads/app/main.md";
  const sound = withForce(repo).read(file);
  repo.write(file, sound.replace('force"]', 'force","*"]'));
  assert.match(repo.tm("check"), /main\.md:\d+: warning: "Never force-push": Its check .* It stops nothing/);
  assert.deepEqual(await agentIn(repo).run("git push --force"), PASSES);
  repo.write(file, sound);
  for (const input of ["", "{", "[]", '{"cwd":1,"tool_input":{"command":["git push --force"]}}']) {
    const { code, out } = await repo.pipe(input, "hook", "before-tool");
    assert.deepEqual([code, out], [0, ""]);
  }
  for (const command of ["(".repeat(100_000), "git push --force '", "$(".repeat(50_000)]) {
    const payload = { session_id: "session-1", cwd: repo.path, tool_input: { command: `git push x; ${command}` } };
    assert.equal((await repo.pipe(JSON.stringify(payload), "hook", "before-tool")).code, 0);
  }
});

scenario("check --base finds what a branch's changes break, in a pull request's checkout", (repo) => {
  repo.write("src/a b.ts", "one\nconsole.log(old)\n");
  saveRule(project(repo), "Use the logger", "--never-write", "console.log");
  saveRule(repo, "Don't edit generated code", "--never-edit", "gen/", "--strict");
  saveRule(repo, "My taste", "--for", "me", "--never-write", "one");
  repo.commit();
  repo.git("switch", "-qc", "work");
  repo.write("src/a b.ts", "one\n++ two\nconsole.log(new)\n");
  repo.write("src/moved.ts", "one\n  console.log(old)\n");
  repo.commit();
  assert.match(
    repo.tm("check", "--base", "main"),
    /^src\/a b\.ts:3: warning: This adds `console.log\(new\)`.*Use the logger\n0 errors, 1 warning/,
  );
  repo.write("gen/é.ts", "x\n");
  repo.commit();

  repo.git("clone", "-q", "--depth=1", "--no-local", ".", "../ci");
  const ci = repo.at("../ci");
  ci.git("switch", "-q", "--detach");
  const [, fetch] = /`git (fetch [^`]+)`/.exec(ci.fails(1, "check", "--base", "origin/main"));
  assert.equal(ci.exec("sh", "-c", `git ${fetch}`).code, 0);
  const annotations = ci.fails(1, "check", "--base", "origin/main", "--github");
  includes(annotations, "::error file=gen/é.ts,line=1::This changes", "::warning file=src/a b.ts,line=3::");
});
