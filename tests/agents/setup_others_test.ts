import assert from "node:assert/strict";
import { dirname } from "pathe";
import { CODEX, COPILOT, GEMINI, install, OPENCODE, PI } from "../support/other_agents.ts";
import { released, releaseScenario } from "../support/released.ts";
import { BIN, excludes, includes, scenario } from "../support/sandbox.ts";
import { uiScenario } from "../support/terminal_ui.ts";

const OPTIONS = { home: "Zoë O'Neil (x)", ignore: Deno.build.os === "windows" };
const AWKWARD = 'my "tools" $HOME $GEMINI_CWD';
const FOLDERS = [".codex", ".gemini", ".copilot", ".pi", ".config/opencode"];
const MEMORY = "REST, not GraphQL";

/** A copy of the executable in the user's home. */
function download(home, name) {
  assert.equal(home.exec("cp", "-R", dirname(BIN), name).code, 0);
  return home.file(`${name}/threadmind`);
}

function snapshot(home) {
  return Object.fromEntries(FOLDERS.flatMap((dir) => home.files(dir)).map((f) => [f, home.read(f)]));
}

/** A user whose agents answer `--version` and no more, for what only concerns their settings. */
function withStandIns(repo, ...names) {
  const home = repo.at(repo.sandbox.home);
  for (const name of names) home.write(`bin/${name}`, "#!/bin/sh\necho 1.2.3", { mode: 0o755 });
  return { home, user: repo.with({ PATH: `${home.file("bin")}:/usr/bin:/bin` }) };
}

/** These ask before a tool runs, or refuse it in a script's run, unless it has been allowed. */
const ASKING = [{ ...CODEX, args: ["--dangerously-bypass-hook-trust"] }, { ...GEMINI, args: [] }, {
  ...COPILOT,
  args: [],
}];

for (const agent of [...ASKING, PI, OPENCODE]) {
  scenario(`after setup alone ${agent.name} gets the memory and saves, and a move blocks no prompt`, async (repo) => {
    const { host, run } = install(agent, repo.seed());
    const home = repo.at(repo.sandbox.home);
    const user = host.using(download(home, AWKWARD));
    const before = snapshot(home);
    user.tm("setup", "--yes");
    const installed = snapshot(home);
    assert.deepEqual([user.tm("setup", "--yes"), snapshot(home)], ["ThreadMind is already set up.", installed]);
    assert.equal(repo.git("status", "--porcelain"), "");

    const save = agent.ours("memory_save", { items: [{ kind: "decision", text: "Installed" }] });
    const calls = [save, agent.ours("thread_delete", { threadId: "ui" })];
    const { first, last } = await run("Hello", calls, { env: { THREADMIND_AUTHOR: "robin" } });
    includes(first, MEMORY);
    includes(last, "Saved to api");
    if (ASKING.includes(agent)) excludes(last, "Deleted 1 thread");
    includes(repo.files(".threadmind").map((file) => repo.read(file)).join(), "robin");

    Deno.renameSync(home.file(AWKWARD), home.file("moved"));
    const without = await run("Still there?");
    includes(without.first, "Still there?");
    excludes(without.first, MEMORY);
    const moved = host.using(home.file("moved/threadmind"));
    includes(moved.fails(1, "doctor"), "upgraded or moved", `threadmind setup --agent ${agent.name}`);
    moved.tm("setup", "--yes");
    includes((await run("And now?")).first, MEMORY);

    moved.tm("setup", "--uninstall", "--yes");
    for (const file in installed) assert.equal(home.exists(file) ? home.read(file) : undefined, before[file]);
  }, OPTIONS);
}

for (const agent of ASKING) {
  scenario(`it is setup's permission that lets ${agent.name} save unasked`, async (repo) => {
    const { host, run } = install(agent, repo.seed());
    const home = repo.at(repo.sandbox.home);
    host.tm("setup", "--yes", "--no-permissions");
    // Left to itself, Codex asks only about a tool that calls itself destructive.
    if (agent.name === "codex") {
      home.write(".codex/config.toml", 'default_tools_approval_mode = "prompt"\n', { append: true });
    }
    const save = agent.ours("summary_update", { section: "decisions", content: "Unasked" });
    excludes((await run("Hello", [save])).last, "Saved to api");
    host.tm("setup", "--yes");
    if (agent.name === "copilot") {
      excludes((await run("Hello", [save], { args: ["--deny-tool", "thread-mind"] })).last, "Saved to api");
    }
    includes((await run("Hello", [save])).last, "Saved to api");
  }, OPTIONS);
}

uiScenario("Codex skips the hooks until the user trusts them, and doctor says so", async (repo) => {
  const { host, run, open } = install({ ...CODEX, args: [] }, repo.seed());
  includes(host.tm("setup", "--yes"), "/hooks");
  excludes((await run("Hello")).first, MEMORY);
  includes(host.fails(1, "doctor"), "Codex skips 9 hooks", "1 problem.");
  await (await open()).end();
  includes((await run("Hello")).first, MEMORY);
  includes(host.tm("doctor"), "All is well.");
  assert.equal(host.tm("setup", "--yes"), "ThreadMind is already set up.");

  const home = repo.at(repo.sandbox.home);
  const hooks = home.read(".codex/hooks.json");
  for (const text of [`// Mine\n${hooks}`, `\ufeff${hooks}`]) {
    home.write(".codex/hooks.json", text);
    excludes((await run("Hello")).first, MEMORY);
    includes(host.fails(1, "doctor"), "not plain JSON");
  }
  host.tm("setup", "--uninstall", "--yes");
  includes(home.read(".codex/config.toml"), "trusted_hash");
  excludes(home.read(".codex/config.toml"), "thread-mind");
}, OPTIONS);

const USERS_HOOK = '{ "hooks": [{ "type": "command", "command": "echo mine" }] }';
const USERS_FILES = {
  ".codex/hooks.json": `{\n\t"hooks": {\n\t\t"Stop": [\n\t\t\t${USERS_HOOK}\n\t\t]\n\t}\n}`,
  ".codex/config.toml": `\ufeff# Mine\r\nmodel = "opus"\r\n\r\n[mcp_servers.thread-mind] # by hand\r
command = "npx"\r\nargs = ["-y", "thread-mind-mcp"]\r\nenv_vars = ["CI", "A"]\r
\r\n[mcp_servers.thread-mind.tools.thread_merge]\r\napproval_mode = "prompt"\r\n`,
  ".gemini/settings.json": `{\r\n  // Mine\r\n  "model": "opus",\r\n  "hooks": {\r\n    "AfterAgent": [\r
      /* first */ ${USERS_HOOK} // last\r\n    ]\r\n  },\r
  "mcpServers": { "thread-mind": { "command": "deno", "args": ["run", "main.ts", "mcp"], "timeout": 5 } }\r\n}\r\n`,
};

scenario("the user's comments, hooks and own entry stay, and uninstalling keeps their later changes", (repo) => {
  const { home, user } = withStandIns(repo, "codex", "gemini");
  for (const [file, text] of Object.entries(USERS_FILES)) home.write(file, text);
  user.tm("setup", "--yes");
  includes(home.read(".codex/config.toml"), "# Mine", "# by hand", 'approval_mode = "prompt"', '["CI", "A", "THREAD');
  includes(home.read(".gemini/settings.json"), `/* first */ ${USERS_HOOK}, // last`, '"timeout": 5');
  excludes(home.read(".gemini/settings.json"), "trust", "PreCompress");
  for (const file of [".codex/config.toml", ".gemini/settings.json"]) assert.doesNotMatch(home.read(file), /[^\r]\n/);
  user.tm("setup", "--uninstall", "--yes");
  assert.deepEqual(snapshot(home), USERS_FILES);

  user.tm("setup", "--yes");
  const changed = (text) => text.replace("opus", "other").replace("echo mine", "echo changed");
  for (const file in USERS_FILES) home.write(file, changed(home.read(file)));
  const moved = user.using(download(home, "moved"));
  moved.tm("setup", "--yes");
  assert.equal(JSON.parse(home.read(".codex/hooks.json")).hooks.Stop.length, 2);
  Deno.removeSync(home.file("bin"), { recursive: true });
  moved.tm("setup", "--uninstall", "--yes");
  assert.deepEqual(snapshot(home), Object.fromEntries(Object.entries(USERS_FILES).map(([f, t]) => [f, changed(t)])));
  assert.equal(moved.tm("setup", "--uninstall", "--yes"), "Setup has installed nothing here.");
}, OPTIONS);

scenario("doctor names what really keeps Codex's hooks from running, and uninstalling says what it moves", (repo) => {
  const { host } = install(CODEX, repo);
  const home = repo.at(repo.sandbox.home);
  host.tm("setup", "--yes");
  const config = home.read(".codex/config.toml");
  home.write(".codex/config.toml", config.replace("[features]", "[features]\ncodex_hooks = false"));
  includes(host.fails(1, "doctor"), "Remove `codex_hooks = false`", "1 problem.");
  home.write(
    ".codex/config.toml",
    `${config}\n[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = "true"\n`,
  );
  includes(host.fails(1, "doctor"), "Codex warns at each start");

  const uninstallWith = (add) => {
    host.tm("setup", "--yes");
    const settings = JSON.parse(home.read(".codex/hooks.json"));
    settings.hooks.Stop = settings.hooks.Stop.slice(-1);
    settings.hooks.Stop[add]({ hooks: [{ type: "command", command: "notify" }] });
    home.write(".codex/hooks.json", JSON.stringify(settings));
    return host.tm("setup", "--uninstall", "--yes");
  };
  includes(uninstallWith("push"), "1 hook of your own", "trust each again in /hooks");
  excludes(uninstallWith("unshift"), "trust");
});

scenario("setup follows the agents' own variables and links, and leaves no folder behind", (repo) => {
  const { home, user } = withStandIns(repo, "codex", "gemini");
  home.write("dotfiles/config.toml", "# Mine\n", { mode: 0o640 });
  Deno.symlinkSync(home.file("dotfiles/config.toml"), home.at("c").file("config.toml"));
  const elsewhere = user.with({ CODEX_HOME: home.file("c"), GEMINI_CLI_HOME: home.file("g") });
  elsewhere.tm("setup", "--yes");
  includes(home.read("dotfiles/config.toml"), "[mcp_servers.thread-mind]");
  includes(home.read("g/.gemini/settings.json"), "--host gemini");
  assert.deepEqual([snapshot(home), Deno.statSync(home.file("dotfiles/config.toml")).mode & 0o777], [{}, 0o640]);
  elsewhere.tm("setup", "--uninstall", "--yes");
  assert.deepEqual([home.read("dotfiles/config.toml"), home.files("c")], ["# Mine\n", ["c/config.toml"]]);
  assert.ok(Deno.lstatSync(home.file("c/config.toml")).isSymlink && !home.exists("g/.gemini"));
}, OPTIONS);

scenario(
  "the user's own servers and files stay in Copilot CLI, Pi and OpenCode, and doctor names what is amiss",
  (repo) => {
    const { home, user: plain } = withStandIns(repo, "copilot", "pi", "opencode");
    const user = plain.with({
      COPILOT_HOME: home.file("c"),
      PI_CODING_AGENT_DIR: "~/p",
      XDG_CONFIG_HOME: home.file("x"),
    });
    const own = {
      "c/mcp-config.json": '{\r\n  // Mine\r\n  "mcpServers": { "docs": { "command": "docs" } }\r\n}\r\n',
      "c/settings.json": '{ "disableAllHooks": true }',
      "p/mcp.json": '{ "mcpServers": { "memory": { "command": "threadmind" } } }',
      "x/opencode/plugins/threadmind.js": "export const Mine = () => ({});\n",
    };
    for (const [file, text] of Object.entries(own)) home.write(file, text);
    includes(user.fails(1, "setup", "--yes"), "OpenCode: ", "threadmind.js was not written by `threadmind setup`");
    includes(home.read("c/mcp-config.json"), "// Mine", '"docs"', "copilot");
    home.write("p/extensions/threadmind.js", "// Changed\n", { append: true });
    includes(
      user.fails(1, "doctor"),
      "turns all hooks off",
      "a second ThreadMind server, memory",
      "threadmind.js was changed",
    );

    user.tm("setup", "--uninstall", "--yes");
    const left = ["c", "p", "x"].flatMap((dir) => home.files(dir)).map((file) => [file, home.read(file)]);
    assert.deepEqual(Object.fromEntries(left), own);
  },
  OPTIONS,
);

scenario("settings copied from another machine, with no record, are uninstalled too", (repo) => {
  const { home, user } = withStandIns(repo, "codex", "gemini", "copilot", "pi", "opencode");
  user.tm("setup", "--yes");
  for (const file of Object.keys(snapshot(home))) if (file.endsWith("/setup.json")) Deno.removeSync(home.file(file));
  user.tm("setup", "--uninstall", "--yes");
  assert.doesNotMatch(JSON.stringify(snapshot(home)), /thread-?mind/);
}, OPTIONS);

scenario("setup does the agents that are chosen, and goes on past one that fails", (repo) => {
  includes(repo.fails(1, "setup", "--yes"), "No agent was found");
  const { home, user } = withStandIns(repo, "codex", "gemini");
  includes(user.fails(1, "setup"), "Nothing was changed");
  includes(user.exec(BIN, "setup", "--agent", "cursor").err, "one of claude, codex, gemini");
  includes(user.fails(1, "setup", "--yes", "--agent", "claude", "--agent", "codex"), "Claude Code was not found");
  assert.deepEqual([home.exists(".codex/hooks.json"), home.exists(".gemini")], [true, false]);
  home.write(".codex/config.toml", "a = 1\na = 2\n");
  includes(user.fails(1, "setup", "--yes"), "config.toml:2 is not valid TOML");
  assert.deepEqual([home.read(".codex/config.toml"), home.exists(".gemini/settings.json")], ["a = 1\na = 2\n", true]);
}, OPTIONS);

scenario("doctor checks each agent that is here, and minds none that was never set up if another was", (repo) => {
  includes(repo.fails(1, "doctor"), "No agent was found");
  const { home, user } = withStandIns(repo, "claude", "codex", "gemini");
  includes(user.fails(1, "doctor"), "threadmind setup --agent codex", "threadmind setup --agent gemini");
  user.tm("setup", "--yes", "--agent", "gemini");
  includes(user.tm("doctor"), "Claude Code: not set up", "Codex: not set up", "Gemini CLI: 1.2.3", "All is well.");
  assert.deepEqual(Object.keys(JSON.parse(user.tm("doctor", "--json"))), ["ok", "results"]);

  user.tm("setup", "--yes", "--agent", "codex");
  home.write(".codex/config.toml", `${home.read(".codex/config.toml")}[features]\nhooks = false\n`);
  const settings = JSON.parse(home.read(".gemini/settings.json"));
  settings.mcpServers.memory = { command: "npx", args: ["thread-mind-mcp"] };
  settings.hooks.AfterAgent.push({ hooks: [{ type: "command", command: "threadmind hook stop --host gemini" }] });
  home.write(".gemini/settings.json", `\ufeff${JSON.stringify({ ...settings, mcp: { excluded: ["thread-mind"] } })}`);
  includes(
    user.with({ THREADMIND_REMINDERS: "loud" }).fails(1, "doctor"),
    "config.toml turns all hooks off",
    "a second ThreadMind server, memory",
    "hooks a second time",
    "byte order mark",
    "turns the server off",
    "no valid reminders",
  );
}, OPTIONS);

scenario("a program that hangs is given up on, and the other agents are still done", async (repo) => {
  const { home, user } = withStandIns(repo, "codex");
  const hang = "while echo; do sleep 1; done | cat";
  const claude = `#!/bin/sh\ncase "$*" in --version) echo 9.0.0;; *list*) echo [];; *) ${hang};; esac`;
  home.write("bin/claude", claude, { mode: 0o755 });
  home.write("slow/gemini", `#!/bin/sh\n${hang}`, { mode: 0o755 });
  home.write(".claude/settings.json", "{} // Mine");
  const slow = repo.with({ HOME: home.at("other").path, PATH: `${home.file("slow")}:/usr/bin:/bin` });
  const [setup, doctor] = await Promise.all([user.pipe("", "setup", "--yes"), slow.pipe("", "doctor")]);
  includes(setup.err, "`claude plugin marketplace` did not finish", "run this again");
  includes(doctor.out, "`gemini --version` did not finish");
  assert.deepEqual([setup.code, home.read(".claude/settings.json")], [1, "{} // Mine"]);
  assert.ok(home.exists(".codex/hooks.json"));
}, OPTIONS);

for (const name of ["codex", "gemini"]) {
  releaseScenario(`doctor says that the release's permissions for ${name} lack memory_save, until setup`, (repo) => {
    const { user } = withStandIns(repo.seed(), name);
    released(user).tm("setup", "--yes");
    includes(user.fails(1, "doctor"), "allows summary_update but not memory_save");
    user.tm("setup", "--yes");
    excludes(user.exec(BIN, "doctor").out, "memory_save");
  }, { ...OPTIONS, release: "latest" });
}
