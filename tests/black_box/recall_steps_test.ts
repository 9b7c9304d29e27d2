import assert from "node:assert/strict";
import { DEAD_END, FLOATS, listen, padding, saveEarlier, SHOP, withSibling } from "../support/recalling.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";

scenario("an edit recalls what its text is about, where the prompt had none of the words", async (repo) => {
  const talk = await listen(withSibling(repo));
  assert.equal(await talk.prompt("add the summer discount"), "");
  assert.equal(await talk.edit("src/sale.ts", "export const SUMMER = 20;"), "");
  assert.match(await talk.edit("src/sale.ts", FLOATS), /^ThreadMind recalls, about sale\.ts:\n- .* never floats$/);
  assert.equal(await talk.edit("src/sale.ts", FLOATS), "");
});

scenario("what is written outside the project recalls nothing, and no edit's text is stored", async (repo) => {
  const talk = await listen(withSibling(repo));
  assert.equal(await talk.edit("../notes.md", FLOATS), "");
  includes(await talk.edit("sale.ts", FLOATS), SHOP.money);
  for (const file of repo.files().filter((file) => file.includes("threadmind"))) {
    excludes(repo.read(file), "parseFloat");
  }
});

scenario("the latest prompt strengthens a step's match, even after a go-ahead", async (repo) => {
  withSibling(repo);
  const command = "npm install sharp";
  assert.equal(await (await listen(repo, "alone")).pass(command), "");
  const talk = await listen(repo, "asked");
  assert.equal(await talk.prompt("Marketing uploads iPhone photos from Dropbox, and they are sideways"), "");
  await talk.prompt("yes, go ahead");
  includes(await talk.pass(command), "about this command", SHOP.images);
});

scenario("everyday commands recall nothing", async (repo) => {
  const talk = await listen(withSibling(repo));
  for (const command of ["git status", "npm test", "ls -la src", "git log --oneline | head", "cat package.json"]) {
    assert.equal(await talk.pass(command), "", command);
  }
  assert.equal(await talk.fail("ls images", "ls: cannot access 'images': No such file or directory"), "");
});

scenario("a failure recalls the dead end that its error matches, however much else was printed", async (repo) => {
  saveEarlier(withSibling(repo), "dead-ends", DEAD_END);
  const error = "Error: /app/node_modules/bcrypt/lib/binding/bcrypt_lib.node: invalid ELF header";
  const frames = Array.from({ length: 60 }, (_, i) => `    at loader${i} (internal/cjs/loader${i}.js:${i})`).join("\n");
  for (const [i, output] of [error, `${frames}\n${error}\n${frames}`].entries()) {
    const talk = await listen(repo, `session-${i}`);
    includes(await talk.fail("npm start", `Exit code 1\n${output}`), "about this failure", DEAD_END);
    assert.equal(await talk.fail("npm start", output), "");
  }
});

scenario("a step gets two items in 1,000 characters, and none is cut below 400", async (repo) => {
  const tail = "so that nothing is lost when it is all done again on another day, ".repeat(10);
  const items = [..."abc"].map((letter) => `Kafka partitions ${letter}${letter}x rebalance, ${tail}`.trim());
  const talk = await listen(withSibling(repo, [...Object.values(SHOP), ...padding(40), ...items]));
  const text = await talk.pass("kafka rebalance --partitions 3");
  const lengths = [...text.matchAll(/^- \[.*?\] (.*)…$/gm)].map(([, item]) => item.length);
  assert.equal(lengths.length, 2, text);
  assert.ok(text.length <= 1_000 && lengths.every((length) => length >= 400), text);
});

scenario("an edit of 1 MB is asked about by its ends", async (repo) => {
  const talk = await listen(withSibling(repo));
  includes(await talk.edit("sale.ts", `${"0, 0, 0,\n".repeat(120_000)}${FLOATS}`), SHOP.money);
});

for (const checks of ["true", "false"]) {
  scenario(`an edit recalls by the text that the hook before it carried, with checks=${checks}`, async (repo) => {
    const { hook } = await listen(withSibling(repo).with({ THREADMIND_CHECKS: checks }));
    const call = (tool_use_id) => ({ tool_use_id, file_path: repo.file("sale.ts") });
    const before = (id, content) => hook("before-tool", { ...call(id), tool_name: "Write", content });
    // These are refused, so no hook follows them.
    for (let i = 0; i < 40; i++) await before(`refused-${i}`, "sharp(upload).resize(images)");
    await before("large", `${"0, 0, 0,\n".repeat(120_000)}${FLOATS}`);
    await before("plain", "export const SUMMER = 20;");
    assert.equal(await hook("file-edited", call("plain")), "");
    assert.equal(await hook("file-edited", call("unannounced")), "");
    assert.match(await hook("file-edited", call("large")), /^ThreadMind recalls, about sale\.ts:\n- .* never floats$/);
  });
}
