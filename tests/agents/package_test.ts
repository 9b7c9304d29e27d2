// The npm package, as `deno task try-package` installs it. Without that, these are skipped.
import assert from "node:assert/strict";
import { dirname, join } from "pathe";
import { VERSION } from "../../src/util/version.ts";
import { claudeBin, prepareHost, startClaude } from "../support/claude.ts";
import { TOOL } from "../support/model.ts";
import { CODEX, install, PI } from "../support/other_agents.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";

const INSTALLED = Deno.env.get("INSTALLED_PACKAGES");
const OPTIONS = { home: "Zoë O'Neil (x)", ignore: !INSTALLED };
const GLOBAL = `${INSTALLED}/global prefix/bin/threadmind`;
const COPY = ".local/share/threadmind-package";
const RULE = "Never deploy on a Friday";

const localCommand = (folder) => join(INSTALLED, folder, "node_modules/.bin/threadmind");

function realNode() {
  const { stdout } = new Deno.Command("node", { args: ["-p", "process.execPath"] }).outputSync();
  return new TextDecoder().decode(stdout).trim();
}

/** A user who has Node, git and Claude Code, and no Deno. `node.log` tells that Node was started. */
function newUser(repo, command) {
  const home = repo.at(repo.sandbox.home);
  const tools = home.at(".local/bin");
  tools.write("node", `#!/bin/sh\necho >> "$HOME/node.log"\nexec "${realNode()}" "$@"\n`, { mode: 0o755 });
  Deno.symlinkSync(claudeBin(), tools.file("claude"));
  const { host } = prepareHost(repo.with({ PATH: `${tools.path}:/usr/bin:/bin` }));
  assert.equal(host.exec("sh", "-c", "command -v deno || command -v threadmind").out, "");
  return { home, user: host.using(command) };
}

async function converse(user, prompt, ...replies) {
  const claude = startClaude(user, { plugin: null, allow: false });
  const turn = await claude.say(prompt, ...replies);
  await claude.end();
  return turn;
}

/** A copy of the global installation, which a test may change. */
function ownInstallation(repo) {
  assert.equal(repo.exec("cp", "-RP", `${INSTALLED}/global prefix`, "../prefix").code, 0);
  return repo.at("../prefix");
}

/** As npm installs a later version: the bundles have other names, and the earlier ones are gone. */
function upgrade(prefix, version) {
  const bundle = prefix.at("lib/node_modules/threadmind/bundle");
  const build = /^cli-(.+)\.js$/m.exec(bundle.files().join("\n"))[1];
  for (const name of bundle.files().filter((each) => each.endsWith(".js"))) {
    const code = bundle.read(name).replaceAll(build, "later").replaceAll(
      `version:"${VERSION}"`,
      `version:"${version}"`,
    );
    Deno.removeSync(bundle.file(name));
    bundle.write(name.replace(build, "later"), code);
  }
}

scenario("the package has the licence of each library in it, and of no other", (repo) => {
  const notices = repo.at(`${INSTALLED}/global prefix/lib/node_modules/threadmind`).read("THIRD-PARTY-NOTICES.txt");
  includes(notices, "\nzod 4.", "\najv 8.", "Kevin Atkinson");
  excludes(notices, "\nexpress ", "\nplaywright-core ");
}, OPTIONS);

scenario("installed globally, a saved rule reaches a new conversation, and no hook starts Node", async (repo) => {
  const { home, user } = newUser(repo, GLOBAL);
  includes(user.fails(1, "setup"), "Nothing was changed");
  assert.ok(!home.exists(COPY));
  includes(user.tm("setup", "--yes", "--agent", "claude"), `Copy ThreadMind ${VERSION} and Deno to ${home.file(COPY)}`);
  user.init();
  Deno.removeSync(home.file("node.log"));

  const save = { tool: `${TOOL}memory_save`, input: { items: [{ kind: "rule", text: RULE }] } };
  includes((await converse(user, "Hello", save)).last, "Saved to main");
  includes((await converse(user, "Hello again")).first, RULE);
  assert.ok(!home.exists("node.log"));

  assert.equal(user.tm("setup", "--yes", "--agent", "claude"), "ThreadMind is already set up.");
  includes(user.tm("doctor"), `package: ${VERSION}`, "All is well.");
  user.tm("setup", "--uninstall", "--yes");
  assert.deepEqual([home.exists(COPY), home.exists(".claude/threadmind")], [false, false]);
  const written = repo.exec("find", dirname(dirname(GLOBAL)), "-newer", home.file(".gitconfig"));
  assert.deepEqual([written.code, written.out], [0, ""]);
}, OPTIONS);

scenario("setup leaves the first server nothing large to compile", (repo) => {
  const cache = repo.at("../deno-cache");
  newUser(repo.with({ DENO_DIR: cache.path }), GLOBAL).user.tm("setup", "--yes", "--agent", "claude");
  const compiled = cache.files().filter((name) => name.startsWith("v8_code_cache")).map((name) => cache.read(name));
  assert.ok(compiled.some((text) => text.includes(`${COPY}/tools-`)));
}, OPTIONS);

scenario("the agents work through an upgrade, and doctor says how to give them the new version", async (repo) => {
  const prefix = ownInstallation(repo);
  const { home, user } = newUser(repo.seed(), prefix.file("bin/threadmind"));
  user.tm("setup", "--yes", "--agent", "claude");
  const copy = user.using(home.file(`${COPY}/threadmind`));
  // It has not loaded its tools yet.
  const running = await copy.server();

  upgrade(prefix, "9.0.0");
  assert.deepEqual([user.tm("--version"), copy.tm("--version")], ["9.0.0", VERSION]);
  includes((await copy.hook("session-start", { source: "startup" })).out, "Never log emails");
  includes(user.fails(1, "doctor"), "is not this build of 9.0.0.\n     Run `threadmind setup`.");

  user.tm("setup", "--yes", "--agent", "claude");
  assert.equal(copy.tm("--version"), "9.0.0");
  includes(await running.call("memory_save", { items: [{ kind: "rule", text: RULE }] }), "Saved");
  const { first, events } = await converse(user, "Hello");
  includes(first, RULE);
  const plugin = events.find(({ subtype }) => subtype === "init").plugins.find(({ name }) => name === "thread-mind");
  assert.equal(JSON.parse(home.read(`${plugin.path}/.claude-plugin/plugin.json`)).version, "9.0.0");
  includes(user.tm("doctor"), "plugin: 9.0.0", "All is well.");

  Deno.removeSync(home.file(COPY), { recursive: true });
  includes(user.fails(1, "doctor"), "threadmind is gone.\n     Run `threadmind setup`.");
}, OPTIONS);

scenario(
  "set up by npx, it works once npx's cache is gone, and the copy stays while an agent runs it",
  async (repo) => {
    const [{ name }] = Deno.readDirSync(`${INSTALLED}/cache/_npx`);
    const codex = install(CODEX, repo.seed());
    const pi = install(PI, repo);
    const setUp = ({ host }, command, ...args) => host.using(command).tm("setup", "--yes", ...args);
    setUp(codex, localCommand(`cache/_npx/${name}`), "--agent", "codex");
    excludes(setUp(pi, localCommand(`cache/_npx/${name}`), "--agent", "pi"), "Copy ThreadMind");
    Deno.removeSync(`${INSTALLED}/cache/_npx`, { recursive: true });

    includes((await codex.run("Hello")).first, "Never log emails");
    setUp(codex, GLOBAL, "--uninstall", "--agent", "codex");
    includes((await pi.run("Hello")).first, "Never log emails");
    includes(setUp(pi, GLOBAL, "--uninstall"), `Delete ${join(repo.sandbox.home, COPY)}`);
  },
  OPTIONS,
);

for (const layout of ["project", "linked"]) {
  scenario(`as a dependency (${layout}), it ignores the user's deno.json and package.json`, (repo) => {
    const { user } = newUser(repo, localCommand(layout));
    for (const name of ["deno.json", "package.json", "deno.lock", ".npmrc"]) repo.write(name, "{ broken");
    repo.commit();
    user.init();
    user.tm("save", "-s", "constraints", RULE);
    includes(user.tm("context"), RULE);
    assert.equal(repo.git("status", "--porcelain"), "?? .threadmind/");
    assert.deepEqual(repo.at(dirname(localCommand(layout))).files(), ["threadmind"]);
  }, OPTIONS);
}

scenario("without its optional dependencies, it says how to get Deno", (repo) => {
  const { user } = newUser(repo, localCommand("no optional"));
  includes(user.fails(1, "--version"), "which is not installed. Install again with --include=optional.");
}, OPTIONS);

scenario("arguments, input, exit codes and signals pass through the package's command", async (repo) => {
  const { user } = newUser(repo.seed(), GLOBAL);
  user.tm("save", "-s", "decisions", 'Say "é" for $HOME *');
  includes((await user.hook("session-start", { source: "startup" })).context, 'Say "é" for $HOME *');
  user.fails(2, "--no-such-option");
  assert.equal((await (await user.server()).end()).code, 0);
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) {
    const [direct, packaged] = [await repo.server(), await user.server()];
    const deno = user.exec("pgrep", "-P", String(packaged.child.pid)).out;
    for (const { child } of [direct, packaged]) child.kill(signal);
    assert.deepEqual(await packaged.child.status, await direct.child.status);
    assert.equal(user.exec("ps", "-p", deno).code, 1);
  }
}, OPTIONS);
