import assert from "node:assert/strict";
import { assertClean, branchWith, mergeBranch, project } from "../support/branches.ts";
import { conversation, holdingIn, idOf } from "../support/correcting.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";

const decision = (text, more) => ({ kind: "decision", text, ...more });

scenario("a save shows one short line, and tm:undo takes it back, which the agent then hears", async (repo) => {
  const talk = await conversation(project(repo));
  const long = "Use Redis for the sessions, because the load balancer isn't sticky and never will be";
  const notice = await talk.save(decision(long), { kind: "rule", text: "Answer in German", for: "me" });
  assert.equal(notice, 'Saved for the team and you: "Use Redis for the sessions…" +1 · tm:undo');
  includes(
    await talk.type("tm:undo"),
    "Undid the last save.",
    "Taken out: decision",
    'Taken out: rule "Answer in German"',
  );
  assert.deepEqual(holdingIn(repo), ["Use SQLite"]);
  includes((await talk.prompt("go on")).context, "withdrawn", "~~Use Redis", "~~Answer in German");
  includes(await talk.type("tm:undo"), "There is no save of this conversation's to undo.");
});

scenario("the option decides which receipts are shown, and a drop always is", async (repo) => {
  project(repo).tm("create", "Earlier");
  repo.tm("save", "-s", "decisions", "Webhooks are signed with HMAC-SHA256");
  repo.tm("switch", "main");
  const seen = {};
  for (const mode of ["all", "saves", "off"]) {
    const talk = await conversation(repo.with({ CLAUDE_PLUGIN_OPTION_NOTICES: mode }), mode);
    const { notice = "", context } = await talk.prompt("how are webhooks signed?");
    includes(context, "HMAC");
    excludes(context, "tm:why");
    const saved = await talk.save(decision("Use Postgres", { supersedes: ["Use SQLite"] }));
    includes(saved, 'superseded "Use SQLite". To undo: tm:undo');
    seen[mode] = [/^Recalled \w{7} "Webhooks are .*" · tm:why$/.test(notice), saved.includes("Saved for")];
    await talk.type("tm:undo");
  }
  assert.deepEqual(seen, { all: [true, true], saves: [false, true], off: [false, false] });
});

for (const flags of [[], ["--team"]]) {
  scenario(`undo spares what others have saved since, and works after a commit ${flags}`, async (repo) => {
    project(repo, ...flags).git("switch", "-qc", "work");
    const [mine, theirs] = [await conversation(repo, "mine"), await conversation(repo, "theirs")];
    await mine.save(decision("Use Postgres", { supersedes: ["Use SQLite"] }));
    repo.commit();
    await theirs.save(decision("Logs are JSON"));
    repo.with({ THREADMIND_AUTHOR: "bo" }).tm("save", "-s", "decisions", "Ids are integers");
    await mine.type("tm:undo");
    assert.deepEqual(holdingIn(repo), ["Ids are integers", "Logs are JSON", "Use SQLite"]);
    repo.tm("undo");
    assert.deepEqual(holdingIn(repo), ["Logs are JSON", "Use SQLite"]);
    repo.tm("check", "--strict");
  });
}

scenario("a save on another branch is undone only there, or where it has been merged", async (repo) => {
  project(repo).git("switch", "-qc", "work");
  const talk = await conversation(repo);
  await talk.save(decision("Use Redis"), { kind: "rule", text: "Answer in German", for: "me" });
  repo.commit();
  repo.git("switch", "-q", "main");
  includes(await talk.type("tm:undo"), "The last save is on branch work. Nothing was changed.");
  assert.deepEqual(holdingIn(repo), ["Answer in German", "Use SQLite"]);
  assertClean(repo);
  mergeBranch(repo, "work");
  repo.tm("tidy", "--yes", "--landed");
  includes(await talk.type("tm:undo"), 'Taken out: decision "Use Redis"');
  assert.deepEqual(holdingIn(repo), ["Use SQLite"]);
});

scenario("undoing an uncommitted note leaves no file, and each undo goes one save further back", (repo) => {
  branchWith(project(repo), "work", "## State\n- Half done");
  repo.tm("save", "-t", "main", "-s", "constraints", "--path", "README.md", "Never log emails");
  repo.tm("undo");
  assertClean(repo);
  repo.tm("save", "-s", "state", "--replace", "All done");
  repo.tm("save", "--remove", "Use SQLite");
  includes(repo.tm("undo"), 'Put back: decision "Use SQLite"');
  includes(repo.tm("undo"), 'Taken out: status "All done"', 'Put back: status "Half done"');
  assert.deepEqual(holdingIn(repo), ["Half done", "Use SQLite"]);
});

scenario("a status that someone has replaced since doesn't bring back the one before it", async (repo) => {
  project(repo).tm("save", "-s", "state", "First");
  const talk = await conversation(repo);
  await talk.save({ kind: "status", text: "Second" });
  repo.tm("save", "-s", "state", "--replace", "Third");
  includes(await talk.type("tm:undo"), "Nothing is left of the last save");
  assert.deepEqual(holdingIn(repo), ["Third", "Use SQLite"]);
});

scenario("with no project, a personal rule is saved and undone all the same", async (repo) => {
  const type = async (prompt) => JSON.parse((await repo.hook("user-prompt", { prompt })).out).reason;
  includes(await type("tm:everywhere Answer in German"), "Remembered for you, everywhere");
  assert.deepEqual(holdingIn(repo), ["Answer in German"]);
  includes(await type("tm:undo"), "Taken out");
  assert.deepEqual(holdingIn(repo), []);
  assert.ok(!repo.exists(".threadmind"));
});

scenario("undo keeps an item that a later save has given a check", async (repo) => {
  const talk = await conversation(project(repo));
  await talk.save({ kind: "rule", text: "No force push" });
  repo.tm("save", "-s", "constraints", "--never-run", "git push --force", "No force push");
  includes(await talk.type("tm:undo"), 'Kept, since another save has it too: rule "No force push"');
  assert.deepEqual(holdingIn(repo), ["No force push", "Use SQLite"]);
});

scenario("an undo or a move that makes an older item hold again says so", async (repo) => {
  const talk = await conversation(project(repo));
  for (const command of [() => "tm:undo", () => `tm:mine ${idOf(repo, "Use Redis")} please`]) {
    await talk.save(decision("Use Redis", { supersedes: ["Use SQLite"] }));
    assert.match(await talk.type(command()), /holds again: \w{7} decision "Use SQLite"/);
  }
  includes(await talk.type("tm:undo"), 'Taken out: decision "Use Redis" (yours)', 'Put back: decision "Use Redis"');
  includes(await talk.type("tm:mine concise"), 'Remembered for you: "concise"');
});

scenario("a save on a deleted branch doesn't keep undo from the one before", (repo) => {
  project(repo).git("switch", "-qc", "junk");
  repo.tm("save", "-s", "decisions", "Use Redis");
  repo.commit();
  repo.git("switch", "-q", "main");
  repo.git("branch", "-qD", "junk");
  includes(repo.tm("undo"), "Nothing is left");
  includes(repo.tm("undo"), 'Taken out: decision "Use SQLite"');
});

scenario("a word that names nothing retracts nothing", async (repo) => {
  const talk = await conversation(project(repo));
  for (const words of ["it", "that", "It."]) includes(await talk.type(`tm:forget ${words}`), "could be any", "tm:undo");
  assert.deepEqual(holdingIn(repo), ["Use SQLite"]);
});

scenario("whoever brings back a superseded item is its author, and gets a receipt", async (repo) => {
  project(repo).tm("save", "-s", "decisions", "--supersedes", "Use SQLite", "Use Redis");
  const talk = await conversation(repo.with({ THREADMIND_AUTHOR: "bo" }));
  includes(await talk.save(decision("Use SQLite", { supersedes: ["Use Redis"] })), 'Saved for the team: "Use SQLite"');
  assert.deepEqual(JSON.parse(repo.tm("items", "--json")).map(({ author }) => author), ["bo"]);
});

scenario("struck words at the end of an item that supersedes nothing are a part of it", (repo) => {
  project(repo).tm("save", "-s", "decisions", "Use pnpm (replaces ~~npm~~)");
  includes(repo.tm("context"), "Use pnpm (replaces ~~npm~~)");
});
