import assert from "node:assert/strict";
import { lock } from "../../src/store/lock.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";

scenario("a flag of ours among the words is refused as misuse, and saved after --", (repo) => {
  repo.seed();
  for (const start of [["save", "-s", "constraints"], ["create"], ["done"], ["abandon"], ["search"]]) {
    for (const flag of ["--version", "-V", "--help", "-h"]) {
      includes(repo.fails(2, ...start, "Always", "run", "node", flag, "first"), "Put -- before");
    }
    includes(repo.tm(...start, "--help"), `Usage: threadmind ${start[0]}`);
  }
  assert.equal(repo.git("status", "--porcelain"), "");
  includes(repo.tm("help", "save"), "Usage: threadmind save");
  assert.match(repo.tm("--version"), /^\d+\.\d+/);
  repo.tm("save", "-s", "constraints", "--", "Always", "run", "node", "--version", "-h");
  includes(repo.tm("context"), "Always run node --version -h");
});

scenario("forget from an agent's shell needs --yes", (repo) => {
  const agent = repo.seed().with({ CLAUDECODE: "1" });
  const before = repo.files(".git/threadmind");
  includes(agent.fails(1, "forget"), "Nothing was erased", "--yes");
  assert.deepEqual(repo.files(".git/threadmind"), before);
  agent.tm("forget", "--yes");
  assert.notDeepEqual(repo.files(".git/threadmind"), before);
});

scenario("UTF-16 on stdin is refused, with the cause", async (repo) => {
  const input = Uint16Array.from("\ufeff- Use tabs", (character) => character.charCodeAt(0));
  const { code, err } = await repo.seed().pipe(input, "save", "-s", "decisions", "-");
  assert.equal(code, 1);
  includes(err, "not UTF-8", "UTF-16");
});

/** What a save says first while the lock is held. It must finish once `release` is called. */
async function noticeOfSave(repo, release) {
  const child = repo.command(repo.bin, ["save", "-s", "state", "Waited"], { stdout: "null", stderr: "piped" }).spawn();
  const { value } = await child.stderr.getReader().read();
  release();
  assert.equal((await child.status).code, 0);
  return new TextDecoder().decode(value);
}

const ON_WINDOWS = { ignore: Deno.build.os === "windows" };

scenario("a writer says which process it waits for, and a hook says nothing", async (repo) => {
  const store = { local: repo.seed().file(".git/threadmind") };
  const release = lock(store, 0);
  const hook = await repo.pipe(JSON.stringify({ session_id: "s", cwd: repo.path }), "hook", "session-start");
  assert.deepEqual([hook.code, hook.err], [0, ""]);
  assert.throws(() => lock(store, 10), new RegExp(`process id ${Deno.pid}`));
  includes(await noticeOfSave(repo, release), "Waiting up to 30 s", `process id ${Deno.pid}`);
}, ON_WINDOWS);

scenario("an earlier holder is not blamed for one that leaves no id", async (repo) => {
  const local = repo.seed().file(".git/threadmind");
  lock({ local }, 0)();
  const file = Deno.openSync(`${local}/lock`, { write: true });
  file.lockSync(true);
  const notice = await noticeOfSave(repo, () => file.close());
  includes(notice, "held by another ThreadMind process");
  excludes(notice, "process id");
}, ON_WINDOWS);
