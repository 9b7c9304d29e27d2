import assert from "node:assert/strict";
import { listen, RULE, SHOP, withSibling } from "../support/recalling.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";

const CUE = "rounding errors in a basket's total";

const itemsIn = (repo) => JSON.parse(repo.tm("items", "--all", "--json"));
const moneyIn = (repo) => itemsIn(repo).filter(({ text }) => text.includes(SHOP.money));

const WAYS = {
  "its id, in a terminal": (repo, id) => repo.tm("save", "--find-by", CUE, id),
  "its id, with no kind": async (repo, id) =>
    await (await repo.server()).call("memory_save", { items: [{ text: `[${id}]`, findBy: CUE }] }),
};

for (const [way, give] of Object.entries(WAYS)) {
  scenario(`another thread's item is given a cue by ${way}, and is otherwise as it was`, async (repo) => {
    withSibling(repo).tm("save", "-s", "state", "Half done");
    const before = itemsIn(repo);
    const { id } = moneyIn(repo)[0];
    includes(await give(repo, id), "Saved to earlier");
    assert.deepEqual(itemsIn(repo), before.map((item) => item.id === id ? { ...item, findBy: CUE } : item));
    includes(await (await listen(repo)).prompt("the basket total is rounded wrongly"), SHOP.money);
  });
}

scenario("an inherited item that is saved again gets its first cue where it is stored", async (repo) => {
  withSibling(repo).tm("create", "Below", "--parent", "earlier");
  const server = await repo.server();
  for (const findBy of [CUE, "something else"]) {
    await server.call("memory_save", { items: [{ kind: "decision", text: SHOP.money, findBy }] });
    assert.deepEqual(moneyIn(repo).map(({ thread, findBy }) => [thread, findBy]), [["earlier", CUE]]);
  }
});

scenario("a cue for an id that no item has is refused, and is never taken for a new summary", (repo) => {
  withSibling(repo).tm("save", "-s", "state", "Half done");
  const before = itemsIn(repo);
  includes(repo.fails(1, "save", "--find-by", CUE, "zz9zz9z"), "No item has the id");
  includes(repo.fails(1, "save", "--find-by", CUE, "--path", "a.ts", moneyIn(repo)[0].id), "only findBy");
  assert.deepEqual(itemsIn(repo), before);
});

scenario("an agent's review offers to fill in cues, until none is missing", async (repo) => {
  withSibling(repo, [SHOP.money]).tm("switch", "earlier");
  const server = await repo.server();
  const { id } = moneyIn(repo)[0];
  const offer = await server.call("memory_search", { review: true });
  includes(offer, "findBy", `- ${id} ${SHOP.money}`);
  excludes(offer, RULE);
  await server.call("memory_save", { items: [{ kind: "decision", text: id, findBy: CUE }] });
  assert.equal(await server.call("memory_search", { review: true }), "Nothing needs a look.");
});
