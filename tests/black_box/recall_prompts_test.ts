import assert from "node:assert/strict";
import { IDLE_PROMPTS } from "../support/idle_prompts.ts";
import { abandonRedis, listen, padding, REASON, saveEarlier, SHOP, withSibling } from "../support/recalling.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";
import { asList } from "../support/saving.ts";

const POLITE =
  "Hello there, I hope you are having a good day. When you have a moment, and only if it is not too much " +
  "trouble, I would be really grateful if you could please take a careful look at how we currently deal with webhooks";

const ASKED = [
  ["what port does the server listen on?", SHOP.port],
  [POLITE, SHOP.webhooks],
  ["add a discount field to prices, a float is probably fine", SHOP.money],
  ["can we let people log in with a password?", SHOP.login],
  ["the invoice PDF is blank", SHOP.invoices],
  ["why is catalogue search so slow?", SHOP.search],
  ["uploaded images look blurry", SHOP.images],
];

/** The items of a recall, without their labels. */
function itemsIn(text) {
  return [...text.matchAll(/^- \[.*?\] (.*)$/gm)].map(([, item]) => item);
}

/** Compares all the answers at once, so that a failure shows each prompt that went wrong. */
async function assertRecalls(talk, cases) {
  const got = [];
  for (const [prompt] of cases) got.push([prompt, ...itemsIn(await talk.prompt(prompt))]);
  assert.deepEqual(got, cases);
}

scenario("in a small memory, a prompt recalls its own item alone, and small talk nothing", async (repo) => {
  const talk = await listen(withSibling(repo));
  await assertRecalls(talk, [...IDLE_PROMPTS.slice(0, 28).map((prompt) => [prompt]), ...ASKED]);
});

scenario("what the start had no room for comes when it is asked about", async (repo) => {
  repo.init();
  repo.tm("save", "-s", "decisions", "--", asList([...Object.values(SHOP), ...padding(120)]));
  const talk = await listen(repo);
  excludes(talk.start, ...Object.values(SHOP));
  await assertRecalls(talk, [["thanks, go on"], ...ASKED]);
});

scenario("an item shows its id, date and thread, and comes once until a clear or a compaction", async (repo) => {
  const talk = await listen(withSibling(repo));
  const ask = async () => (await talk.prompt("how are webhooks signed?")).replace(/\d{4}-\d\d-\d\d/, "DATE");
  const { id } = JSON.parse(repo.tm("why", "--json", "webhooks"))[0];
  const whole = `ThreadMind recalls:\n- [${id}, DATE, earlier, still open elsewhere] ${SHOP.webhooks}`;
  assert.equal(await ask(), whole);
  assert.equal(await ask(), "");
  for (const source of ["compact", "clear"]) {
    await repo.hook("session-start", { source });
    assert.equal(await ask(), whole);
  }
});

scenario("what the start gave is not recalled", async (repo) => {
  withSibling(repo).tm("switch", "earlier");
  assert.equal(await (await listen(repo)).prompt("how are webhooks signed?"), "");
});

scenario("proposing what was abandoned recalls why, and nothing else of that thread", async (repo) => {
  abandonRedis(withSibling(repo));
  await assertRecalls(await listen(repo), [
    ["let's use Redis for the session cache", `Abandoned "Redis session cache": ${REASON}`],
  ]);
});

scenario("another thread's State, and what is thread-only, retracted or superseded, never come", async (repo) => {
  saveEarlier(withSibling(repo), "state", "Kafka consumers are half migrated");
  saveEarlier(repo, "constraints", "Leave Terraform alone for now", "--thread-only");
  saveEarlier(repo, "decisions", "The server listens on port 9090", "--supersedes", "port 8080");
  repo.tm("save", "-t", "earlier", "--remove", SHOP.webhooks);
  await assertRecalls(await listen(repo), [
    ["are the Kafka consumers migrated?"],
    ["update Terraform"],
    ["how are webhooks signed?"],
    ["what port does the server listen on?", "The server listens on port 9090"],
  ]);
});

scenario("a closed thread and free text with no details are recalled", async (repo) => {
  withSibling(repo).tm("done", "-t", "earlier");
  const file = ".threadmind/threads/app/earlier.md";
  repo.write(file, `${repo.read(file)}\n## Notes\n\nGeocoding goes through Nominatim, once a second.\n`);
  const text = await (await listen(repo)).prompt("geocoding is slow");
  includes(text, ", earlier, closed]", "Geocoding goes through Nominatim");
});

scenario("a landed or closed thread's open question is recalled as one, until it is retracted", async (repo) => {
  const question = "Should refunds go back to the gift card?";
  saveEarlier(withSibling(repo), "open-questions", question);
  let n = 0;
  const ask = async () => await (await listen(repo, `session-${n++}`)).prompt("where do gift card refunds go?");
  excludes(await ask(), question);
  repo.tm("done", "-t", "earlier");
  const [, id] = /- \[(\w+), open question, earlier, closed\] Should refunds/.exec(await ask());
  repo.tm("save", "--remove", id);
  excludes(await ask(), question);
});

scenario("a few unrelated words don't silence a clear match", async (repo) => {
  const item = "Postal codes are strings: Norwegian ones begin with a zero";
  for (const [i, more] of [[], padding(300)].entries()) {
    const folder = repo.at(`../size-${i}`);
    folder.git("init", "-q");
    const talk = await listen(withSibling(folder, [item, ...Object.values(SHOP), ...more]));
    includes(
      await talk.prompt("Carry on with the quarterly ledger export: parse each postal code as an integer"),
      item,
    );
  }
});

scenario("a cue brings an item that has none of the prompt's words, and is never shown", async (repo) => {
  const cue = "checkout hangs in Safari";
  saveEarlier(withSibling(repo), "dead-ends", "Third-party cookies are blocked inside the iframe", "--find-by", cue);
  const text = await (await listen(repo)).prompt("Safari users say that checkout hangs");
  includes(text, "Third-party cookies");
  excludes(text, cue);
});

scenario("a prompt gets four items, and asking again digs up no more", async (repo) => {
  const items = [..."abcdef"].map((letter) => `Kafka partitions of topic ${letter}${letter}x are rebalanced`);
  const talk = await listen(withSibling(repo, [...Object.values(SHOP), ...padding(40), ...items]));
  assert.equal(itemsIn(await talk.prompt("rebalance the Kafka partitions")).length, 4);
  assert.equal(await talk.prompt("rebalance the Kafka partitions"), "");
});

const LANGUAGES = {
  Russian: {
    items: [
      "Миграции базы данных запускаем только вручную",
      "Платежи проходят через ЮKassa",
      "Логи храним тридцать дней",
    ],
    prompts: ["добавь миграцию для таблицы заказов", "что у нас с платежами?"],
    idle: ["спасибо, продолжай", "привет, как дела?", "да, только давай быстрее"],
  },
  Korean: {
    items: ["결제는 토스페이먼츠로 처리한다", "이미지는 업로드할 때 압축한다", "로그는 30일 동안 보관한다"],
    prompts: ["결제를 어떻게 처리하나요?", "이미지가 너무 커요"],
    idle: ["고마워요, 계속해줘", "안녕하세요", "오늘 날씨 어때요?"],
  },
  Japanese: {
    items: ["決済はStripeで処理する", "画像はアップロード時に圧縮する", "ログは30日間保存する"],
    prompts: ["決済の処理はどうなっていますか？", "画像が大きすぎるので直してください"],
    idle: ["ありがとう、続けてください", "おはようございます", "今日はいい天気ですね"],
  },
  Chinese: {
    items: ["支付统一走支付宝，不接微信", "图片在上传时压缩", "日志保留三十天", "时区问题用协调世界时解决"],
    prompts: ["我们能不能加上微信支付？", "上传的图片太大了"],
    idle: ["谢谢，继续", "好的", "没问题", "没有问题", "行，就这样", "今天天气怎么样？"],
  },
  German: {
    items: [
      "Rechnungen werden nachts als PDF erzeugt",
      "Die Zahlung läuft über Klarna",
      "Protokolle bleiben dreißig Tage",
    ],
    prompts: ["Warum ist die Rechnung leer?", "Kannst du bitte die Zahlungen prüfen?"],
    idle: ["Danke, mach weiter", "Guten Morgen, wie geht es dir?", "Das läuft ja gut"],
  },
  Spanish: {
    items: [
      "Las facturas se generan por la noche",
      "Los pagos pasan por Redsys",
      "Los registros se guardan treinta días",
    ],
    prompts: ["¿Por qué la factura sale vacía?", "añade un pago con tarjeta"],
    idle: ["gracias, sigue", "buenos días, ¿cómo estás?", "buenas noches"],
  },
};

for (const [language, { items, prompts, idle }] of Object.entries(LANGUAGES)) {
  scenario(`${language} is recalled in any inflection, and its small talk recalls nothing`, async (repo) => {
    await assertRecalls(await listen(withSibling(repo, items)), [
      ...idle.map((prompt) => [prompt]),
      ...prompts.map((prompt, i) => [prompt, items[i]]),
    ]);
  });
}

scenario("search finds a Russian or Korean word in another inflection", (repo) => {
  withSibling(repo, [...LANGUAGES.Russian.items, ...LANGUAGES.Korean.items]);
  includes(repo.tm("search", "миграциями"), LANGUAGES.Russian.items[0]);
  includes(repo.tm("search", "결제를"), LANGUAGES.Korean.items[0]);
});

scenario("a prompt of 1 MB is answered, by the question after what was pasted", async (repo) => {
  const talk = await listen(withSibling(repo));
  includes(await talk.prompt(`${"INFO tick ok\n".repeat(80_000)}Why are the webhooks not signed?`), SHOP.webhooks);
  for (const run of ["x", "a.", "語", "a/"]) assert.equal(await talk.prompt(run.repeat(1_000_000 / run.length)), "");
});

scenario(
  "a prompt gets at most 2,000 characters and a window 20,000, and search has the rest of a cut",
  async (repo) => {
    const subjects = [..."bcdfghjklmnpqrt"].map((letter) => `zor${letter}ax`);
    const items = subjects.map((subject) => `${subject} ${padding(25).join("; ")}; the end of ${subject}`);
    const talk = await listen(withSibling(repo, items));
    const texts = [];
    for (const subject of subjects) texts.push(await talk.prompt(`explain ${subject}`));
    includes(texts[0], "memory_search has the rest");
    includes(repo.tm("search", subjects[0]), `the end of ${subjects[0]}`);
    assert.ok(texts.every(({ length }) => length <= 2_000));
    assert.ok(texts.join("").length > 18_000 && texts.join("").length <= 20_000);
    assert.equal(texts.at(-1), "");
    saveEarlier(repo, "constraints", "Keep the cart pure", "--path", "cart.ts");
    includes(await talk.read("cart.ts"), "Keep the cart pure");
  },
);

scenario("with the option off, nothing is recalled", async (repo) => {
  const talk = await listen(withSibling(repo).with({ CLAUDE_PLUGIN_OPTION_RECALL: "false" }));
  assert.equal(await talk.prompt("how are webhooks signed?"), "");
  assert.equal(await talk.read("flags.yaml"), "");
});

scenario("deleting or damaging the index changes no answer", async (repo) => {
  const ask = async (session_id) => {
    await repo.hook("session-start", { session_id });
    const { context } = await repo.hook("user-prompt", { session_id, prompt: "how are webhooks signed?" });
    return context.slice(context.indexOf("ThreadMind recalls"));
  };
  withSibling(repo);
  const expected = await ask("first");
  includes(expected, SHOP.webhooks);
  const damages = [
    (file) => Deno.removeSync(repo.file(file)),
    (file) => repo.write(file, ""),
    (file) => repo.write(file, repo.read(file).slice(0, -20)),
    (file) => repo.write(file, repo.read(file).replaceAll("ebhook", "ebhuuk")),
    (file) => repo.write(file, repo.read(file).replaceAll("active", "failed")),
  ];
  for (const [i, damage] of damages.entries()) {
    const files = repo.files().filter((file) => file.includes("/cache/"));
    assert.ok(files.length);
    files.forEach(damage);
    assert.equal(await ask(`session-${i}`), expected, String(damage));
    files.forEach(damage);
    includes(repo.tm("why", "webhooks"), SHOP.webhooks);
  }
});
