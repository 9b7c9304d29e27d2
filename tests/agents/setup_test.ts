import assert from "node:assert/strict";
import { dirname } from "pathe";
import { claudeBin, prepareHost, startClaude } from "../support/claude.ts";
import { TOOL } from "../support/model.ts";
import { releasedFile, releaseScenario } from "../support/released.ts";
import { BIN, excludes, Folder, includes, ROOT, scenario } from "../support/sandbox.ts";

const OPTIONS = { home: "Zoë O'Neil (x)", ignore: Deno.build.os === "windows" };
const IS_COMPILED = BIN !== `${ROOT}/dist/threadmind`;
const project = new Folder({}, ROOT);
const SETTINGS =
  '{\n\t"statusLine": { "type": "command", "command": "echo mine" },\n\n\t"permissions": {\n\t\t"allow": ["Bash(ls)"]\n\t}\n}\n';

/** A user who has Claude Code, a bare PATH, and a copy of the executable in their home. */
function newUser(repo) {
  const { host } = prepareHost(repo.with({ PATH: "/usr/bin:/bin" }));
  const home = repo.at(repo.sandbox.home);
  Deno.symlinkSync(claudeBin(), home.at(".local/bin").file("claude"));
  const download = (name) => {
    assert.equal(home.exec("cp", "-R", dirname(BIN), name).code, 0);
    return home.file(`${name}/threadmind`);
  };
  const succeeds = (program, ...args) => {
    const { code, out, err } = host.exec(program, ...args);
    assert.equal(code, 0, out + err);
    return out;
  };
  return { host, home, download, succeeds };
}

async function worksUnaided(folder) {
  const claude = startClaude(folder, { plugin: null, allow: false });
  const save = { tool: `${TOOL}memory_save`, input: { items: [{ kind: "decision", text: "Installed" }] } };
  const { first, last } = await claude.say("Hello", save, { tool: `${TOOL}thread_delete`, input: { threadId: "ui" } });
  await claude.end();
  includes(first, "## Thread: API (active)");
  excludes(last, "Deleted 1 thread");
  return last;
}

scenario("setup alone installs it, changes nothing a second time, and uninstalls without a trace", async (repo) => {
  const { host, home, download, succeeds } = newUser(repo.seed());
  const threadmind = download("my tools");
  home.write(".claude/settings.json", SETTINGS);
  includes(host.exec(threadmind, "setup").err, "Nothing was changed");
  assert.equal(home.read(".claude/settings.json"), SETTINGS);
  succeeds(threadmind, "setup", "--yes");
  const installed = home.read(".claude/settings.json");
  includes(installed, SETTINGS.slice(0, 70));
  const shipped = project.git("ls-files", "-co", "--exclude-standard", "plugin").split("\n").filter((file) =>
    !file.includes("/tests/")
  );
  assert.deepEqual(home.at(".claude/threadmind").files("plugin"), shipped.sort());

  includes(await worksUnaided(host), "Saved to api");
  assert.deepEqual([succeeds(threadmind, "setup", "--yes"), home.read(".claude/settings.json")], [
    "ThreadMind is already set up.",
    installed,
  ]);
  includes(succeeds(threadmind, "doctor"), "All is well.");
  succeeds(threadmind, "setup", "--uninstall", "--yes");
  assert.deepEqual([home.read(".claude/settings.json"), home.exists(".claude/threadmind")], [SETTINGS, false]);
  excludes(succeeds(claudeBin(), "plugin", "list", "--json"), "thread-mind");
}, OPTIONS);

scenario("setup repairs a moved executable, and uninstalling keeps comments and the user's later changes", (repo) => {
  const { host, home, download, succeeds } = newUser(repo.seed());
  home.write(".claude/settings.json", '{\r\n  // Mine\r\n  "model": "opus"\r\n}\r\n');
  includes(succeeds(download("old"), "setup", "--yes"), "Remove its comments");
  home.write(".claude/settings.json", home.read(".claude/settings.json").replace('"opus"', '"sonnet"'));
  Deno.renameSync(home.file("old"), home.file("new $place"));
  const moved = home.file("new $place/threadmind");
  succeeds(moved, "setup", "--yes");
  const { statusLine } = JSON.parse(home.read(".claude/settings.json").replace("// Mine", ""));
  includes(host.exec("sh", "-c", `echo {} | ${statusLine.command}`).out, "🧵 api");
  succeeds(moved, "setup", "--uninstall", "--yes");
  assert.equal(home.read(".claude/settings.json"), '{\r\n  // Mine\r\n  "model": "sonnet"\r\n}\r\n');
}, OPTIONS);

scenario("`deno task install` from a clone works once the clone is gone", async (repo) => {
  const { host, home, succeeds } = newUser(repo.seed());
  const source = repo.at("../source");
  for (const file of project.git("ls-files", "-co", "--exclude-standard").split("\n")) {
    if (project.exists(file)) source.write(file, project.read(file));
  }
  source.git("init", "-q");
  source.commit();
  home.git("clone", "-q", `file://${source.path}`, "clone");
  const { denoDir } = JSON.parse(
    new TextDecoder().decode(new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync().stdout),
  );
  const { code, out, err } = home.at("clone", { DENO_DIR: denoDir }).exec(Deno.execPath(), "task", "install");
  assert.equal(code, 0, out + err);
  Deno.removeSync(home.file("clone"), { recursive: true });
  succeeds(home.file(".local/bin/threadmind"), "setup", "--yes");
  includes(await worksUnaided(host), "Saved to api");
  succeeds(home.file(".local/bin/threadmind"), "setup", "--uninstall", "--yes");
  assert.ok(!home.exists(".claude/settings.json"));
}, { ...OPTIONS, ignore: IS_COMPILED });

scenario("the repository works as a marketplace with threadmind on PATH, and grants itself nothing", async (repo) => {
  const { host, succeeds } = newUser(repo.seed());
  succeeds(claudeBin(), "plugin", "marketplace", "add", ROOT);
  succeeds(claudeBin(), "plugin", "install", "thread-mind@thread-mind");
  includes(host.exec(BIN, "doctor").out, "It needs threadmind on PATH.");
  excludes(await worksUnaided(repo), "Saved to api");
  includes(repo.tm("doctor"), "running threadmind from PATH", "All is well.");
  includes(succeeds(BIN, "setup", "--yes"), "in place of the one from");
  includes(await worksUnaided(host), "Saved to api");
}, OPTIONS);

scenario("doctor finds each problem, and gives its fix", async (repo) => {
  const { host, home, download, succeeds } = newUser(repo.seed());
  const finds = (folder, program, ...parts) => {
    const { code, out } = folder.exec(program, "doctor");
    includes(out, ...parts);
    assert.equal(code, 1);
  };
  finds(host, BIN, "It is not installed.\n     Run `threadmind setup`.");
  succeeds(BIN, "setup", "--yes");
  finds(host, download("elsewhere"), "upgraded or moved", "1 problem.");
  home.write("old/claude", '#!/bin/sh\necho "2.1.99 (Claude Code)"', { mode: 0o755 });
  finds(host.with({ PATH: home.file("old") }), BIN, "needs 2.1.271.\n     Run `claude update`.");

  succeeds(claudeBin(), "mcp", "add", "--scope", "user", "memory", "--", "npx", "thread-mind-mcp");
  const hooks = { Stop: [{ hooks: [{ type: "command", command: "threadmind", args: ["hook", "stop"] }] }] };
  repo.write(".claude/settings.json", JSON.stringify({ hooks, disableAllHooks: true }));
  repo.write(".threadmind/threads/app/ui.md", "No header");
  await repo.pipe("{broken", "hook", "stop");
  finds(
    host.with({ THREADMIND_REMINDERS: "loud" }),
    BIN,
    "claude mcp remove memory --scope user",
    "hooks a second time",
    "turns all hooks off",
    '"loud" is no valid reminders, so the default, nudge, is used.',
    "1 fault, the first at .threadmind/threads/app/ui.md:1",
    "hook stop: The input is not a JSON object.",
    "6 problems.",
  );
  succeeds(claudeBin(), "plugin", "disable", "thread-mind@thread-mind");
  finds(host.at("../elsewhere", host.env), BIN, "claude plugin enable");
}, OPTIONS);

for (const isUsersToo of [true, false]) {
  const whose = isUsersToo ? "the team and the user declare" : "only the team declares";
  scenario(`a repository's settings are untouched when ${whose} the plugin`, async (repo) => {
    const { host, succeeds } = newUser(repo.seed());
    succeeds(claudeBin(), "plugin", "marketplace", "add", ROOT, "--scope", "project");
    if (isUsersToo) succeeds(claudeBin(), "plugin", "marketplace", "add", ROOT);
    succeeds(claudeBin(), "plugin", "install", "thread-mind@thread-mind", "--scope", "project");
    repo.commit();
    includes(host.at("../other", host.env).fails(1, "doctor"), "It is not installed here");
    succeeds(BIN, "setup", "--yes");
    assert.equal(succeeds(BIN, "setup", "--yes"), "ThreadMind is already set up.");
    includes(await worksUnaided(repo), "Saved to api");
    succeeds(BIN, "setup", "--uninstall", "--yes");
    assert.equal(repo.git("status", "--porcelain", ".claude"), "");
  }, OPTIONS);
}

scenario("uninstalling works once Claude Code is gone", (repo) => {
  const { home, succeeds } = newUser(repo);
  home.write(".claude/settings.json", SETTINGS);
  succeeds(BIN, "setup", "--yes");
  home.write(".claude/settings.json", home.read(".claude/settings.json").replace("mine", "ours"));
  Deno.removeSync(home.file(".local/bin/claude"));
  succeeds(BIN, "setup", "--uninstall", "--yes");
  assert.equal(home.read(".claude/settings.json"), SETTINGS.replace("mine", "ours"));
}, OPTIONS);

for (const isEdited of [false, true]) {
  releaseScenario(
    `what the release set up is repaired and undone${isEdited ? ", less the user's edit" : ""}`,
    (repo) => {
      const { host, home, succeeds } = newUser(repo.seed());
      const original = '{ "model":"opus", "permissions": { "allow": ["Bash(ls)"] } }';
      const edited = (text) => isEdited ? text.replace("opus", "sonnet") : text;
      home.write(".claude/settings.json", original);
      succeeds(releasedFile(repo, "dist/threadmind"), "setup", "--yes");
      home.write(".claude/settings.json", edited(home.read(".claude/settings.json")));
      includes(host.fails(1, "doctor"), "allows summary_update but not memory_save");
      includes(succeeds(BIN, "setup", "--yes"), "Set the status line", ": memory_save");
      includes(succeeds(BIN, "doctor"), "All is well.");
      succeeds(BIN, "setup", "--uninstall", "--yes");
      assert.deepEqual([home.read(".claude/settings.json"), home.exists(".claude/threadmind")], [
        edited(original),
        false,
      ]);
    },
    OPTIONS,
  );
}
