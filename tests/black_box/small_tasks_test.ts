import assert from "node:assert/strict";
import { project } from "../support/branches.ts";
import { listen } from "../support/recalling.ts";
import { includes, scenario } from "../support/sandbox.ts";
import { converse, detailsOf } from "../support/saving.ts";

async function afterPrompts(folder, count, id) {
  const talk = await listen(folder, id);
  for (let i = 0; i < count; i++) await talk.prompt(`Step ${i} of the pager`);
  return talk;
}

scenario("the first commit after three prompts and no save brings one line", async (repo) => {
  const talk = await afterPrompts(project(repo), 2);
  assert.equal(await talk.pass("git commit -m early"), "");
  await talk.prompt("Now the footer");
  const others = ['echo "git commit"', "git log --grep commit", "git commit --dry-run", "git commit-tree HEAD^{tree}"];
  for (const command of others) assert.equal(await talk.pass(command), "");
  assert.equal(await talk.fail("git commit -m x", "nothing to commit"), "");
  assert.match(await talk.pass('git add -A && git -c user.name=Me commit -m "Pager"'), /^ThreadMind: .*memory_save\.$/);
  assert.equal(await talk.pass("git commit -m again"), "");
});

scenario("no commit brings it after a save, in a script's run, or with reminders off", async (repo) => {
  const saved = await afterPrompts(project(repo), 3, "saved");
  await saved.server.callAs({ session_id: "saved" }, "memory_save", { kind: "rule", text: "Be brief", for: "me" });
  const script = await afterPrompts(repo.with({ THREADMIND_ATTENDED: "0" }), 3, "script");
  const quiet = await afterPrompts(repo.with({ THREADMIND_REMINDERS: "off" }), 3, "quiet");
  for (const talk of [saved, script, quiet]) assert.equal(await talk.pass("git commit -m x"), "");
});

scenario("an item doesn't take the files that change with any work, unless it names them", async (repo) => {
  for (let i = 0; i < 12; i++) {
    repo.write("src/version ü.ts", `${i}`);
    repo.write(i % 4 ? `src/part${i}.ts` : "src/pager.ts", `${i}`);
    repo.commit();
  }
  const { talk, call } = await converse(project(repo));
  const files = [
    "CHANGELOG.md",
    "web/package-lock.json",
    "Cargo.lock",
    "src/version ü.ts",
    "src/pager.ts",
    "src/history.ts",
  ];
  for (const file of files) await talk.edit(file);
  const items = [
    { kind: "decision", text: "Page by cursor" },
    { kind: "decision", text: "Newest entry first", paths: ["CHANGELOG.md", "docs/gone.md"] },
  ];
  includes(await call("memory_save", { items }), "docs/gone.md");
  assert.deepEqual(detailsOf(repo, "main", "Page by cursor").paths, ["src/pager.ts", "src/history.ts"]);
  assert.deepEqual(detailsOf(repo, "main", "Newest entry").paths, items[1].paths);
});
