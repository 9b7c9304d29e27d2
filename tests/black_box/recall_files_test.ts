import assert from "node:assert/strict";
import { listen, padding, RULE, saveEarlier, SHOP, withSibling } from "../support/recalling.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";
import { asList } from "../support/saving.ts";

function withFiles(repo, ...files) {
  for (const file of files) repo.write(file, "\n");
  return withSibling(repo);
}

scenario("a file recalls the rules that cover it by path, folder or glob, and an item that names it", async (repo) => {
  withFiles(repo, "src/a.ts", "src/b.ts", "db/up/1.sql", "ui/deep/x.css", "config/flags.yaml", "dbx/y.ts");
  const paths = { "src/a.ts": "Alpha", "src/b.ts": "Beta", "db": "Gamma", "**/*.css": "Delta" };
  for (const [path, word] of Object.entries(paths)) saveEarlier(repo, "constraints", `${word} holds`, "--path", path);
  const talk = await listen(repo);
  assert.equal(await talk.read("dbx/y.ts"), "");
  assert.match(await talk.read("src/a.ts"), /^ThreadMind recalls, about a\.ts:\n- \[.*\] Alpha holds$/);
  includes(await talk.edit("src/b.ts"), "Beta holds");
  includes(await talk.read("db/up/1.sql"), "Gamma holds");
  includes(await talk.edit("ui/deep/x.css"), "Delta holds");
  includes(await talk.read("config/flags.yaml"), SHOP.flags);
  assert.equal(await talk.edit("src/a.ts"), "");
});

scenario("an item on a folder or on many files comes with one of them only if it fits the work", async (repo) => {
  const files = ["README.md", "pay/a.ts", "pay/b.ts", "pay/c.ts"];
  withFiles(repo, ...files);
  saveEarlier(repo, "decisions", "Refunds are idempotent by ledger entry, whichever gateway they use", "--path", "pay");
  saveEarlier(repo, "decisions", "Everything moved to strict mode", ...files.flatMap((file) => ["--path", file]));
  saveEarlier(repo, "decisions", `Licence headers went into ${files.join(", ")}`);
  saveEarlier(repo, "decisions", "Totals round half up", "--path", "pay/b.ts");
  const talk = await listen(repo);
  assert.equal(await talk.prompt("update README.md"), "");
  assert.equal(await talk.read("pay/a.ts"), "");
  assert.match(await talk.read("pay/b.ts"), /^.*:\n.*Totals round half up$/);
  assert.equal(await talk.prompt("Safari shoppers on tablets get two refunds for one parcel"), "");
  assert.match(await talk.read("pay/c.ts"), /^.*:\n.*Refunds are idempotent.*$/);
});

scenario("an item that names a file only where it may be cut is not about that file", async (repo) => {
  withFiles(repo, "src/early.ts", "src/late.ts");
  saveEarlier(repo, "decisions", `In early.ts ${"the ledger balances nightly and ".repeat(14)}so does late.ts`);
  const talk = await listen(repo);
  assert.equal(await talk.read("src/late.ts"), "");
  includes(await talk.read("src/early.ts"), "the ledger balances");
});

scenario("a prompt that names a file recalls its items, and says when the file is gone", async (repo) => {
  saveEarlier(withFiles(repo, "src/cart.ts"), "decisions", "Totals round half up", "--path", "src/cart.ts");
  for (const [i, name] of ["cart.ts", "@src/cart.ts", "`src/cart.ts:12`", repo.file("src/cart.ts")].entries()) {
    includes(await (await listen(repo, `s${i}`)).prompt(`tidy up ${name}, please`), "Totals round half up");
  }
  Deno.removeSync(repo.file("src/cart.ts"));
  includes(await (await listen(repo)).prompt("how do totals round?"), "its files are gone] Totals");
});

scenario("a file gives all its rules, then two items, first what bears on the work in hand", async (repo) => {
  const rules = padding(12, "Rule");
  saveEarlier(withFiles(repo, "cart.ts"), "constraints", asList(rules), "--path", "cart.ts");
  saveEarlier(repo, "decisions", asList(["Retry is safe here", ...padding(30)]), "--path", "cart.ts");
  const talk = await listen(repo);
  assert.equal(await talk.prompt("Safari shoppers cannot finish checkout, so add a retry"), "");
  const text = await talk.read("cart.ts");
  includes(text, ...rules);
  assert.match(text, /:(\n.*Rule.*){12}\n.*Retry is safe here\n.*Panel.*$/);
  assert.equal(await talk.read("cart.ts"), "");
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
  repo.init();
  repo.tm("save", "-s", "decisions", "--", asList(["Port 8080", ...padding(100), "Correction: port 9090"]));
  repo.tm("save", "-s", "next-steps", "Deploy to staging");
  const { start } = await listen(repo);
  includes(start, "Correction: port 9090", "Deploy to staging", "They come when relevant");
  excludes(start, "Port 8080");
  assert.equal(repo.tm("context", "--start"), start);
});

scenario("over budget, the decisions of main take 4,000 characters, and the active thread's the rest", async (repo) => {
  const sizeOf = (start, word) => start.match(new RegExp(`- ${word} .*\n`, "g")).join("").length;
  repo.init();
  repo.tm("save", "-s", "decisions", "--", asList(padding(60)));
  includes(repo.tm("context", "--start"), ...padding(60));
  repo.tm("create", "Charts");
  repo.tm("save", "-s", "decisions", "--", asList(padding(45, "Chart")));
  const start = repo.tm("context", "--start");
  includes(start, ...padding(45, "Chart"), padding(60).at(-1), "Left out for space");
  assert.ok(sizeOf(start, "Panel") > 3_800 && sizeOf(start, "Panel") <= 4_000);
  includes(repo.tm("context"), ...padding(60));
  assert.equal(await (await listen(repo)).prompt("ok"), "");
});

scenario("the newest constraint is loaded, the rest are owed, and the user is told once", async (repo) => {
  repo.init();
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
