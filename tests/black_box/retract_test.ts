import assert from "node:assert/strict";
import { assertClean, branchWith, mergeBranch, project, startIn } from "../support/branches.ts";
import { conversation, holdingIn, idOf } from "../support/correcting.ts";
import { SHOP, withSibling } from "../support/recalling.ts";
import { eachReleaseScenario, released } from "../support/released.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";

/** Ann's team project, with a landed thread and an open one, as Bo has it. */
function teammates(repo) {
  const ann = project(repo.with({ THREADMIND_AUTHOR: "ann" }), "--team");
  branchWith(ann, "landed", "## Decisions\n- Sessions live in Redis\n## Constraints\n- Never log emails");
  mergeBranch(ann, "landed");
  branchWith(ann, "open", "## Decisions\n- Mail is sent twice\n- Mail is sent twice, always");
  return repo.with({ THREADMIND_AUTHOR: "bo" });
}

scenario("an item is retracted by its id or its words in any order, and undo puts it back", async (repo) => {
  const talk = await conversation(withSibling(repo));
  const id = idOf(repo, SHOP.money);
  for (const typed of [`tm:retract ${id}`, "TM:Forget  cents prices ", `/thread-mind:retract [${id.toUpperCase()}]`]) {
    assert.equal(await talk.type(typed), `Retracted decision "${SHOP.money}"\ntm:undo puts it back.`);
    excludes(repo.tm("why", "prices in cents"), SHOP.money);
    includes(await talk.type("tm:undo"), "Undid the last retraction.\nPut back");
  }
});

scenario("no match, several matches or no words get a clear answer, and change nothing", async (repo) => {
  withSibling(repo).commit();
  const talk = await conversation(repo);
  includes(await talk.type("tm:retract zz9zz9z"), 'No item has the id "zz9zz9z". Nothing was changed.');
  includes(await talk.type("tm:mine zz9zz9z"), "No item has the id");
  includes(await talk.type("tm:retract purple cows"), 'No item has the words "purple cows"');
  includes(await talk.type("tm:retract are"), "items match. Nothing was changed.", `${idOf(repo, SHOP.money)} Prices`);
  includes(await talk.type("tm:retract"), "There is nothing to retract.");
  includes(await talk.type("tm:undo the prices"), "takes no words");
  includes(repo.fails(1, "retract", "are"), "items match");
  assertClean(repo);
});

scenario("a list of matches shows the words where a long item has them", (repo) => {
  const opening =
    "Sessions are kept for a month, and are then moved to the archive, which nobody reads but the auditors";
  project(repo).tm("save", "-s", "decisions", `${opening}, and that is in SQLite too`);
  includes(repo.fails(1, "retract", "sqlite"), " Use SQLite", " Sessions are kept", "… that is in SQLite too");
});

scenario("anyone may retract from main or a landed thread, and no one is sent to a refusal", async (repo) => {
  const bo = teammates(repo);
  includes(bo.fails(1, "retract", "always"), "ann's thread open, which hasn't landed. Nothing was changed.");
  includes(bo.tm("review"), "say much the same");
  excludes(bo.tm("review"), "--remove");
  includes(repo.with({ THREADMIND_AUTHOR: "ann" }).tm("review"), "--remove");
  bo.git("switch", "-qc", "fix", "main");
  bo.tm("retract", "SQLite");
  await (await bo.server()).call("summary_update", { remove: ["Redis"] });
  bo.commit();
  includes(bo.git("show"), "+author: bo", "+- ~~Use SQLite", "+- ~~Sessions live in Redis");
  mergeBranch(bo, "fix");
  for (const command of [["check", "--strict"], ["tidy", "--yes", "--landed"]]) {
    bo.tm(...command);
    assert.deepEqual(holdingIn(bo), ["Never log emails"]);
  }
});

eachReleaseScenario("a release's tidy doesn't lose the retraction of a teammate's item", (repo) => {
  const bo = teammates(repo);
  bo.git("switch", "-q", "main");
  for (const words of ["SQLite", "Redis"]) bo.tm("retract", words);
  bo.commit();
  const ann = released(repo).with({ THREADMIND_AUTHOR: "ann" });
  ann.tm("tidy", "--yes", "--merge", "landed");
  assert.deepEqual(holdingIn(bo), ["Never log emails"]);
});

scenario("search, why and a teammate's rule show the author, and one's own rule doesn't", async (repo) => {
  const bo = teammates(repo);
  bo.tm("save", "-s", "constraints", "Ask before deploying");
  includes(await startIn(bo), "- Never log emails [by ann]\n", "- Ask before deploying\n");
  for (const command of ["search", "why"]) includes(bo.tm(command, "Redis"), " · ann · ");
  includes(bo.tm("why", idOf(bo, "Ask before")), " · bo · ");
  bo.tm("save", "-s", "constraints", "Ask before deploying [by bo]");
  assert.equal(holdingIn(bo).filter((text) => text.startsWith("Ask")).length, 1);
});

scenario("tm:mine saves a personal rule, or moves an item out of the team's memory", async (repo) => {
  project(repo).tm("save", "-s", "constraints", "--path", "docs/**", "Write in German");
  const talk = await conversation(repo);
  includes(await talk.type("tm:mine Never run the tests here"), 'Remembered for you: "Never run the tests here"');
  includes(await talk.type(`tm:mine ${idOf(repo, "German")}`), 'Now only for you: rule "Write in German"');
  includes(repo.tm("save", "--for", "me-everywhere", idOf(repo, "SQLite")), "Now only for you, everywhere");
  const items = JSON.parse(repo.tm("items", "--json")).map((
    { text, kind, for: whom, paths },
  ) => [text, kind, whom, ...paths]);
  assert.deepEqual(items.sort(), [
    ["Never run the tests here", "rule", "me"],
    ["Use SQLite", "decision", "me-everywhere"],
    ["Write in German", "rule", "me", "docs/**"],
  ]);
  excludes(repo.read(".threadmind/threads/app/main.md"), "German", "SQLite", "tests here");
  includes((await talk.prompt("go on")).context, "Never run the tests here");
  await talk.type("tm:undo");
  includes(repo.read(".threadmind/threads/app/main.md"), "Write in German");
});

scenario("tm:why lists what a conversation was given and what brought each, or shows one whole", async (repo) => {
  repo.write("flags.yaml", "a: 1\n");
  const talk = await conversation(withSibling(repo));
  await talk.prompt("how are webhooks signed?");
  await talk.hook("file-read", { file_path: repo.file("flags.yaml") });
  await talk.save({ kind: "decision", text: "Logs are JSON" });
  assert.equal(
    (await talk.type("tm:why")).replace(/(?<=\n {2})\w{7} /g, ""),
    `Loaded with the thread:
  Never log card numbers
For your prompt "how are webhooks signed?":
  Webhooks are signed with HMAC-SHA256 and retri…
For flags.yaml:
  Feature flags live in flags.yaml and are read …
Saved in this conversation:
  Logs are JSON
tm:why <id> shows one whole. tm:retract <id> retracts it.`,
  );
  const whole = await talk.type(`tm:why ${idOf(repo, SHOP.webhooks)}`);
  assert.match(
    whole,
    /^\w{7} · decision · \d{4}-\d\d-\d\d · dev\S+ · thread earlier .*\nWebhooks .*\nFor your prompt "how/,
  );
});
