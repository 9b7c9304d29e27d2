import assert from "node:assert/strict";
import { excludes, includes, includesOnce, scenario } from "../support/sandbox.ts";
import { filesWith, TOKEN } from "../support/secrets.ts";
import { Talk } from "../support/transcript.ts";

const WORDS = "## The user's words so far";
const TASK = "add csv export to the invoices page";
const RULE = "dont touch the legacy folder";

/** A started conversation whose hooks go through a server. `say` returns what the last prompt brought. */
async function begin(folder, id, cause = "startup") {
  const server = await folder.server();
  const talk = new Talk(folder, id, server);
  const { context: start = "" } = await talk.start(cause);
  let turns = 0;
  const say = async (...prompts) => {
    let context = "";
    for (const prompt of prompts) {
      context = (await talk.hook("user-prompt", { prompt, prompt_id: `prompt-${++turns}` })).context ?? "";
    }
    return context;
  };
  const compact = async () => {
    const first = await talk.start("compact");
    const second = await talk.hook("session-start-2", { source: "compact" });
    return [first.context, second.context].join("\n");
  };
  const exit = () => talk.hook("session-end", { reason: "other" });
  return { talk, start, say, compact, exit, call: (name, input) => server.callAs(talk.who, name, input) };
}

async function saidAndLeft(repo, ...prompts) {
  const before = await begin(repo, "before");
  await before.say(...prompts);
  await before.exit();
}

scenario("the hand-off quotes the task and its rule, never a greeting or a go-ahead", async (repo) => {
  await (await begin(repo.seed(), "before")).say("hi", `${TASK}. ${RULE}`, "yes", "continue");
  const { start } = await begin(repo, "after", "clear");
  includes(start, `- Latest request: "${TASK}. ${RULE}"`);
  excludes(start, '"hi"', '"yes"', '"continue"', WORDS);
});

scenario("one prompt that sets a rule, with no edit, reaches the next conversation", async (repo) => {
  await saidAndLeft(repo.seed(), "from now on use pnpm");
  includes((await begin(repo, "after")).start, "## Hand-off", "from now on use pnpm");
});

for (const [name, content] of [["one line", "Export begun"], ["nothing new", "REST, not GraphQL"]]) {
  scenario(`a save of ${name} doesn't end the words`, async (repo) => {
    const before = await begin(repo.seed(), "before");
    await before.say(TASK, "semicolons as the seperator");
    await before.call("summary_update", { section: "decisions", content });
    const after = await begin(repo, "after", "clear");
    includes(after.start, TASK);
    includes(await after.say("where were we?"), `» ${TASK}\n» semicolons as the seperator`);
  });
}

scenario("a prompt sent while the lock is busy is in the hand-off", async (repo) => {
  const before = await begin(repo.seed(), "before");
  const lock = Deno.openSync(repo.file(".git/threadmind/lock"), { write: true });
  lock.lockSync(true);
  await before.say(RULE);
  lock.close();
  await before.exit();
  includes((await begin(repo, "after")).start, RULE);
});

const FIRST_PROMPTS = {
  "contine": true,
  "ok where did we leave off": true,
  "the invoices export needs a header row": true,
  "why is the login page blank on safari": false,
  "finish the onboarding tutorial for android tablets": false,
  "the deploy script continues after a failed docker build, make it abort": false,
};
for (const [prompt, carriesOn] of Object.entries(FIRST_PROMPTS)) {
  scenario(`after a greeting, "${prompt}" brings ${carriesOn ? "the words" : "none of the words"}`, async (repo) => {
    await saidAndLeft(repo.seed(), TASK, RULE, "amounts in cents");
    const after = await begin(repo, "after");
    excludes(after.start + await after.say("hi"), WORDS);
    assert.equal((await after.say(prompt)).includes("» amounts in cents"), carriesOn);
    excludes(await after.say("continue"), WORDS);
    assert.equal((await after.compact()).includes("» amounts in cents"), carriesOn);
  });
}

const ENDINGS = {
  "closing their thread": (repo) => repo.tm("done"),
  "`forget`": (repo) => repo.tm("forget"),
  "7 days": (repo) => {
    const then = new Date(Date.now() - 7 * 24 * 3_600_000 - 60_000).toISOString();
    for (const file of repo.files(".git/threadmind/journal")) {
      const aged = repo.read(file).replace(/"at":"[^"]+"/g, `"at":"${then}"`);
      Deno.removeSync(repo.file(file));
      repo.write(file.replace(/\d{4}-\d\d-\d\d/, then.slice(0, 10)), aged);
    }
  },
};
for (const [ending, end] of Object.entries(ENDINGS)) {
  scenario(`the words end with ${ending}`, async (repo) => {
    const before = await begin(repo.seed(), "before");
    await before.say(TASK, RULE);
    includes(await before.compact(), `» ${RULE}`);
    end(repo);
    await before.say("ok");
    excludes(await before.compact(), TASK, RULE);
    const after = await begin(repo, "after", "clear");
    excludes(after.start + await after.say("continue"), TASK, RULE);
  });
}

scenario("recall brings a word that there was no room for, and `forget` erases it", async (repo) => {
  const talk = await begin(repo.seed(), "long");
  const panels = Array.from({ length: 60 }, (_, i) => `move panel ${i} ${"a little further down ".repeat(8)}`);
  await talk.say("the staging host is wombat-7, behind the bastion", ...panels);
  const words = await talk.compact();
  includes(words, "move panel 59", "left out for space");
  excludes(words.slice(words.indexOf(WORDS)), "wombat-7");
  includes(await talk.say("ssh to the staging host through the bastion"), "wombat-7");

  await talk.say("the mail relay is numbat-2, beside the firewall", ...panels.map((text) => `${text} again`));
  excludes(await talk.compact(), "numbat-2");
  includes(await talk.say("open the firewall for the mail relay"), "numbat-2");
  repo.tm("forget");
  assert.deepEqual(filesWith(repo, "wombat"), []);
});

scenario("recall brings no word that was said on a thread which has since been closed", async (repo) => {
  const talk = await begin(repo.seed(), "long");
  const panels = Array.from({ length: 60 }, (_, i) => `move panel ${i} ${"a little further down ".repeat(8)}`);
  await talk.say("the staging host is wombat-7, behind the bastion", ...panels);
  await talk.compact();
  repo.tm("abandon", "Not needed");
  excludes(await talk.say("ssh to the staging host through the bastion") ?? "", "wombat-7");
});

scenario("prompts, answers and reasons are masked, private and out of git", async (repo) => {
  const { talk, say, compact } = await begin(repo.seed(), "secrets");
  await say(`deploy with ${TOKEN}`);
  await talk.via.hook("user-answered", { ...talk.who, answers: JSON.stringify({ "Which key?": TOKEN }) });
  const refusal = `The user doesn't want to proceed with this tool use. To tell you how, the user said:\nuse ${TOKEN}`;
  const tool_calls = [
    { tool_name: "Bash", tool_input: { command: "deploy" }, tool_response: refusal },
    { tool_name: "Read", tool_input: { file_path: "a.md" }, tool_response: "A log: the user said:\nquoted only" },
  ];
  await talk.hook("tool-batch", { tool_calls: JSON.stringify(tool_calls) });
  const words = await compact();
  includes(words, '» deploy with [secret]\n» Asked "Which key?": [secret]\n» Refusing `Bash deploy`: use [secret]');
  assert.deepEqual([filesWith(repo, TOKEN), filesWith(repo, "quoted only")], [[], []]);
  assert.equal(repo.git("status", "--porcelain"), "");
  const open = repo.files(".git/threadmind").filter((file) => Deno.statSync(repo.file(file)).mode & 0o077);
  if (Deno.build.os !== "windows") assert.deepEqual(open, []);
});

scenario("a standing rule comes with a request to save it, at most once in five prompts", async (repo) => {
  const { say } = await begin(repo.seed(), "rules");
  excludes(await say("it never loads on safari"), "standing rule");
  const asked = [];
  for (let i = 0; i < 11; i++) if ((await say(`from now on skip step ${i}`)).includes("standing rule")) asked.push(i);
  assert.deepEqual(asked, [0, 5, 10]);
});

scenario("remember refuses an empty rule, masks a secret, and keeps a repeated rule once", async (repo) => {
  const talk = new Talk(repo.seed());
  const remember = async (rule) => (await talk.hook("user-prompt", { prompt: `tm:remember ${rule}` })).out;
  includes(await remember(""), "There is no rule to remember.");
  excludes(await remember(`deploy with ${TOKEN}`), TOKEN);
  await remember("tabs\nexcept in yaml");
  includes(await remember("tabs\nexcept in yaml"), "already has");
  includesOnce(repo.read(".threadmind/threads/app/api.md"), "- deploy with [secret]", "- tabs\n  except in yaml");
  assert.deepEqual(filesWith(repo, TOKEN), []);
});

const ATTENDANCE = [
  [{ CI: "true" }, false],
  [{ CI: "false" }, true],
  [{ CI: "" }, true],
  [{ CI: "true", THREADMIND_ATTENDED: "1" }, true],
  [{ CLAUDE_CODE_SESSION_ATTENDED: "1", THREADMIND_ATTENDED: "0" }, false],
  [{ CLAUDE_CODE_SESSION_ATTENDED: "0" }, false],
  [{ CLAUDE_CODE_ENTRYPOINT: "sdk-cli" }, false],
];
for (const [env, isAttended] of ATTENDANCE) {
  scenario(`${JSON.stringify(env)} gets ${isAttended ? "a" : "no"} reminder or hand-off`, async (repo) => {
    await saidAndLeft(repo.seed(), RULE);
    const talk = new Talk(repo.with(env), "run");
    const { context } = await talk.start();
    includes(context, "Never log emails");
    await talk.turn(20_000);
    const { out } = await talk.turn(90_000);
    assert.deepEqual([context.includes(RULE), out.includes("unsaved")], [isAttended, isAttended]);
  });
}

scenario("THREADMIND_DISABLE silences the hooks and the status line, but not the commands", async (repo) => {
  const folder = repo.seed().with({ THREADMIND_DISABLE: "1" });
  const talk = new Talk(folder);
  const said = [await talk.start(), await talk.turn(20_000, RULE), await talk.hook("pre-compact")];
  assert.deepEqual([...said.map(({ out }) => out), await talk.status({})], ["", "", "", ""]);
  assert.deepEqual(filesWith(repo, RULE), []);
  includes(folder.tm("context"), "Never log emails");
});
