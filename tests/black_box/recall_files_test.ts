import assert from "node:assert/strict";
import { DEAD_END, listen, padding, RULE, saveEarlier, SHOP, withSibling } from "../support/recalling.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";
import { asList } from "../support/saving.ts";

function withFiles(repo, ...files) {
  for (const file of files) repo.write(file, "\n");
  return withSibling(repo);
}

scenario("a file recalls the items that cover it by path, folder or glob, or that name it", async (repo) => {
  withFiles(repo, "src/a.ts", "src/b.ts", "db/up/1.sql", "ui/deep/x.css", "config/flags.yaml", "dbx/y.ts");
  const paths = { "src/a.ts": "Alpha", "src/b.ts": "Beta", "db": "Gamma", "**/*.css": "Delta" };
  for (const [path, word] of Object.entries(paths)) saveEarlier(repo, "decisions", `${word} holds`, "--path", path);
  const talk = await listen(repo);
  assert.equal(await talk.read("dbx/y.ts"), "");
  assert.match(await talk.read("src/a.ts"), /^ThreadMind recalls, about a\.ts:\n- \[.*\] Alpha holds$/);
  includes(await talk.edit("src/b.ts"), "Beta holds");
  includes(await talk.read("db/up/1.sql"), "Gamma holds");
  includes(await talk.edit("ui/deep/x.css"), "Delta holds");
  includes(await talk.read("config/flags.yaml"), SHOP.flags);
  assert.equal(await talk.edit("src/a.ts"), "");
});

scenario("a prompt that names a file recalls its items, and says when the file is gone", async (repo) => {
  saveEarlier(withFiles(repo, "src/cart.ts"), "decisions", "Totals round half up", "--path", "src/cart.ts");
  for (const [i, name] of ["cart.ts", "@src/cart.ts", "`src/cart.ts:12`", repo.file("src/cart.ts")].entries()) {
    includes(await (await listen(repo, `s${i}`)).prompt(`tidy up ${name}, please`), "Totals round half up");
  }
  Deno.removeSync(repo.file("src/cart.ts"));
  includes(await (await listen(repo)).prompt("how do totals round?"), "its files are gone] Totals");
});

scenario("a file gives constraints first, then what bears on the work in hand, in 1,000 characters", async (repo) => {
  saveEarlier(withFiles(repo, "cart.ts"), "constraints", "Keep it pure", "--path", "cart.ts");
  saveEarlier(repo, "decisions", asList(["Retry is safe here", ...padding(30)]), "--path", "cart.ts");
  const talk = await listen(repo);
  assert.equal(await talk.prompt("Safari shoppers cannot finish checkout, so add a retry"), "");
  const text = await talk.read("cart.ts");
  assert.match(text, /:\n.*Keep it pure\n.*Retry is safe here\n/);
  assert.ok(text.length <= 1_000);
});

scenario("a failed command recalls the dead end that matches it, and other commands nothing", async (repo) => {
  saveEarlier(withSibling(repo), "dead-ends", DEAD_END);
  const talk = await listen(repo);
  assert.equal(await talk.pass("npm rebuild bcrypt node-gyp"), "");
  assert.equal(await talk.fail("grep -r webhooks src", "Exit code 1"), "");
  assert.equal(await talk.fail("ls images", "ls: cannot access 'images': No such file or directory"), "");
  const error = "Exit code 1\nError: /app/node_modules/bcrypt/lib/binding/bcrypt_lib.node: invalid ELF header";
  includes(await talk.fail("npm start", error), "about this failure", DEAD_END);
  assert.equal(await talk.fail("npm start", error), "");
});

scenario("a subagent gets the rules and its task's items, in 4,000 characters", async (repo) => {
  withSibling(repo).tm("save", "-t", "main", "-s", "constraints", "--", asList(padding(60)));
  repo.tm("save", "-t", "main", "-s", "constraints", "Ask before deploying");
  const talk = await listen(repo);
  await talk.hook("delegate", { tool_use_id: "t1", tool_input: { prompt: "Audit how webhooks are signed" } });
  const text = await talk.hook("subagent-start", { agent_id: "a1", agent_type: "general-purpose" });
  includes(text, "Ask before deploying", SHOP.webhooks);
  assert.ok(text.length <= 4_000);
  includes(await talk.prompt("how are webhooks signed?"), SHOP.webhooks);
});

scenario("a start that is over budget has the newest items, and `context --start` shows it", async (repo) => {
  repo.tm("init", "App");
  repo.tm("save", "-s", "decisions", "--", asList(["Port 8080", ...padding(100), "Correction: port 9090"]));
  repo.tm("save", "-s", "next-steps", "Deploy to staging");
  const { start } = await listen(repo);
  includes(start, "Correction: port 9090", "Deploy to staging", "They come when relevant");
  excludes(start, "Port 8080");
  assert.equal(repo.tm("context", "--start"), start);
});

scenario("the newest constraint is loaded, the rest are owed, and the user is told once", async (repo) => {
  repo.tm("init", "App");
  repo.tm("save", "-s", "constraints", "--", asList([...padding(100), RULE]));
  const talk = await listen(repo);
  includes(talk.start, RULE);
  includes(talk.notice, "no room at the start");
  const { context, notice } = await repo.hook("user-prompt", { prompt: "ok" });
  assert.equal(notice, undefined);
  assert.deepEqual(`${context}\n${talk.start}`.match(/Panel \d+.*/g).sort(), padding(100));
  assert.equal(await talk.prompt("go on"), "");
});

scenario("`why` gives the date, author, thread and what was replaced, for a file or for words", (repo) => {
  withFiles(repo, "server.ts");
  saveEarlier(repo, "decisions", "Listen on port 9090", "--supersedes", "port 8080", "--path", "server.ts");
  for (const subject of ["server.ts", "port"]) {
    const text = repo.tm("why", subject);
    includes(text, "Listen on port 9090", "earlier", "dev", SHOP.port);
    assert.match(text, /\d{4}-\d\d-\d\d/);
  }
  excludes(repo.tm("why", "banana bread"), "earlier");
});

scenario("search takes a path, and puts what holds above what was retracted", async (repo) => {
  withFiles(repo, "src/server.ts").tm("save", "-t", "earlier", "--remove", SHOP.port);
  saveEarlier(repo, "decisions", "Moved to port 9090 after the outage", "--path", "src");
  assert.match(repo.tm("search", "server listens on port"), /9090[^]*retracted[^]*8080/);
  const found = await (await repo.server()).call("memory_search", { path: "src/server.ts" });
  includes(found, "9090");
  excludes(found, SHOP.webhooks);
});
