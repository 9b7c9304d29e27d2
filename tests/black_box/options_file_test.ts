import assert from "node:assert/strict";
import { BIN, excludes, includes, scenario } from "../support/sandbox.ts";

const FILE = "../home/.config/threadmind/options.toml";
let count = 0;

/** Whether a prompt that reaches this way is recorded. */
async function isJournalled(repo, send) {
  const who = { session_id: `session-${++count}`, cwd: repo.path, prompt: `wombat${count}` };
  await send(who);
  return repo.files(".git/threadmind/journal").some((file) => repo.read(file).includes(who.prompt));
}

const byCommand = (folder, host = "claude") => (who) =>
  folder.pipe(JSON.stringify(who), "hook", "user-prompt", "--host", host);

scenario("every agent's hooks read the options file, however it was saved", async (repo) => {
  assert.ok(await isJournalled(repo.seed(), byCommand(repo)));
  const texts = {
    claude: "journal = false",
    codex: '\ufeff# Mine\r\n\r\n  Journal="off"  # private\r\n',
    gemini: "oops\njournal=0\n",
  };
  for (const [host, text] of Object.entries(texts)) {
    repo.write(FILE, text);
    assert.ok(!await isJournalled(repo, byCommand(repo, host)), host);
  }
  for (const env of [{ THREADMIND_HOME: repo.file("../a/threadmind") }, { XDG_CONFIG_HOME: repo.file("../a") }]) {
    repo.write("../a/threadmind/options.toml", "recall = false");
    assert.ok(await isJournalled(repo, byCommand(repo.with(env))));
  }
});

scenario(
  "a variable and /config come before the file, but a default that Claude Code fills in does not",
  async (repo) => {
    repo.seed().write(FILE, "journal = false");
    for (const name of ["THREADMIND_JOURNAL", "CLAUDE_PLUGIN_OPTION_JOURNAL"]) {
      assert.ok(await isJournalled(repo, byCommand(repo.with({ [name]: "true" }))), name);
    }
    const server = await repo.with({ CLAUDE_PLUGIN_OPTION_JOURNAL: "true" }).server();
    const byServer = (who) => server.hook("user-prompt", who);
    assert.ok(!await isJournalled(repo, byServer));
    const pluginConfigs = { "thread-mind@thread-mind": { options: { journal: true } } };
    repo.write("../home/.claude/settings.json", JSON.stringify({ pluginConfigs }));
    assert.ok(await isJournalled(repo, byServer));
  },
);

scenario("doctor names each line of the options file that can't be read", (repo) => {
  const doctor = () => repo.exec(BIN, "doctor").out;
  repo.write(FILE, "reminder_tokens = 80_000\n[threadmind]\njurnal = false\n\nreminders = loud\n");
  includes(
    doctor(),
    "options.toml:2 is no setting",
    "options.toml:3 names no option: jurnal",
    "options.toml:5 has no valid reminders",
    "nudge",
  );
  excludes(doctor(), "options.toml:1");
  repo.write(FILE, "j\0o\0u\0");
  includes(doctor(), "is not UTF-8 text");
  repo.write(FILE, "recall = no");
  includes(doctor(), "options.toml sets recall");
  Deno.removeSync(repo.file(FILE));
  Deno.mkdirSync(repo.file(FILE));
  includes(doctor(), "options.toml:1 can't be read");
  includes(repo.seed().tm("context"), "SQLite");
});
