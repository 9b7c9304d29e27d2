import assert from "node:assert/strict";
import { inventedMemory } from "../../scripts/invented_memory.ts";
import { detailsComment } from "../../src/markdown/details.ts";
import { browserScenario, openPage } from "../support/browser.ts";
import { reusable } from "../support/reusable.ts";
import { excludes, includes } from "../support/sandbox.ts";

const MAIN = ".threadmind/threads/app/main.md";
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

const invented = reusable(inventedMemory);
const textsOn = (page) => page.locator(".rows .prose").allInnerTexts();
const startsOn = async (page) => (await textsOn(page)).map((text) => text.split(/\W/)[0]);
const choose = (page, name) => page.locator("label", { hasText: name }).click();
const search = (page, words) => page.getByRole("searchbox").fill(words);
const clipboardOf = (page) => page.evaluate(() => navigator.clipboard.readText());
const overflows = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

function withDecisions(repo, entries, title = "App") {
  repo.init();
  const project = ".threadmind/projects/app.json";
  repo.write(project, JSON.stringify({ ...JSON.parse(repo.read(project)), title }));
  repo.write(MAIN, `\n## Decisions\n\n${entries.map((entry) => `- ${entry}\n`).join("")}`, { append: true });
  return repo;
}

browserScenario("the search and the filters narrow the items, together, and can be cleared", async (repo) => {
  const { page } = await openPage(invented(repo));
  const all = await textsOn(page);
  await search(page, "SERVER sqlite");
  assert.deepEqual(await startsOn(page), ["SQLite"]);
  assert.deepEqual(await page.locator("mark").allInnerTexts(), ["SQLite", "server"]);
  await search(page, "resize.ts");
  assert.deepEqual(await startsOn(page), ["Thumbnails"]);
  await search(page, JSON.parse(repo.tm("items", "--json")).find(({ text }) => text.startsWith("Never")).id);
  assert.deepEqual(await startsOn(page), ["Never"]);
  await search(page, "(.*");
  assert.equal(await page.locator(".empty").innerText(), "Nothing matches.");

  for (
    const [choices, expected] of [
      [{ kind: "Rule" }, ["Quantities", "Never"]],
      [{ folder: "src/photos" }, ["Thumbnails", "ImageMagick"]],
      [{ state: "Replaced" }, ["New", "The"]],
      [{ folder: "src", author: "heron", state: "Holds" }, ["Quantities", "Updates"]],
    ]
  ) {
    await page.getByRole("button", { name: "Clear" }).click();
    assert.deepEqual(await textsOn(page), all);
    for (const [name, label] of Object.entries(choices)) await page.getByLabel(name).selectOption({ label });
    assert.deepEqual(await startsOn(page), expected);
  }
  await page.keyboard.press("Escape");
  await choose(page, "Photo uploads");
  assert.deepEqual(await startsOn(page), ["Thumbnails", "ImageMagick", "Do"]);
});

browserScenario("it shows the tree, what replaced what and the findings, and requests nothing", async (repo) => {
  const { page, requests, errors } = await openPage(invented(repo), { timezoneId: "America/Los_Angeles" });
  const tree = (await page.locator(".thread").allInnerTexts()).map((row) => row.replace(/\s+/g, " "));
  assert.deepEqual(tree.slice(1, 5), ["main 7", "Photo uploads active 3", "Offline drafts 1", "Search done 1"]);
  await choose(page, "Replaced");
  assert.deepEqual(await startsOn(page), ["Updates", "New", "The"]);
  assert.deepEqual(await page.locator(".rows time").allInnerTexts(), ["18 May 2026", "9 Mar 2026", "20 Jan 2026"]);
  await choose(page, "Review");
  includes(await page.locator(".finding").innerText(), "May contradict", "is not sorted by aisle", "If A is wrong");
  await search(page, "sqlite");
  assert.equal(await page.locator(".finding").count(), 0);
  assert.deepEqual([requests, errors], [[page.url()], []]);
});

browserScenario("the keyboard reaches the tree, the search, the tabs and an item's command", async (repo) => {
  const { page } = await openPage(repo.seed(), CLIPBOARD);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Tab", "ArrowDown", "ArrowDown");
  assert.deepEqual(await textsOn(page), ["Buttons are blue"]);
  await press("Escape", "Tab", "/");
  await page.keyboard.type("sqlite");
  assert.deepEqual(await textsOn(page), ["Use SQLite"]);
  // Past the menus that have a choice.
  await press(...Array(await page.locator("select:enabled").count() + 1).fill("Tab"), "ArrowRight");
  assert.deepEqual(await textsOn(page), []);
  await press("ArrowLeft", "Tab", "Tab", "Enter");
  await page.getByText("Copied").waitFor();
  const { id } = JSON.parse(repo.tm("items", "--json")).find(({ text }) => text === "Use SQLite");
  assert.equal(await clipboardOf(page), `threadmind retract ${id}`);
});

browserScenario("where the clipboard is refused, the command is selected", async (repo) => {
  const { page } = await openPage(withDecisions(repo, ["Use SQLite"]));
  await page.evaluate(() => void (navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))));
  await page.getByRole("button", { name: "threadmind retract" }).click();
  await page.getByText("Selected").waitFor();
  assert.match(await page.evaluate(() => `${getSelection()}`), /^threadmind retract \w{7}$/);
});

browserScenario("an item is whole, with its lines and code, and fits a phone in the dark", async (repo) => {
  const long = "x".repeat(3_000);
  withDecisions(repo, [`Café **first**\n  then \`a  b\`\n  \`\`\`sh\n  if x\n    ${long}\n  \`\`\``]);
  const { page } = await openPage(repo, { viewport: { width: 320, height: 640 }, colorScheme: "dark" });
  await search(page, "cafe");
  assert.equal(await page.locator(".prose p").innerText(), "Café first\nthen a  b");
  assert.equal(await page.locator(".prose pre").innerText(), `if x\n  ${long}`);
  assert.equal(await overflows(page), false);
  assert.match(await page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor), /^rgb\(\d\d,/);
  assert.equal(await page.locator(".threads").isVisible(), false);
  await page.locator("summary").press("Enter");
  assert.equal(await page.locator(".threads").isVisible(), true);
});

browserScenario("stored text stays text", async (repo) => {
  const markup = "</script><img src=x onerror=ran=1><!--<script>";
  const link = "[a](javascript:ran=1) ![b](b.png) $& $' &lt;";
  const details = detailsComment({ author: "<img src=x onerror=ran=1>", paths: ["<b>x</b>/\u202egnp.js"] });
  const entries = [`Code \`${markup}\` ${details}`, `Links ${link}`, "Turned \u202eround", `Bare ${markup}`];
  withDecisions(repo, entries, `${markup}\u202e`);
  repo.tm("create", `Title ${markup}\u202e`);
  const { page, requests, errors } = await openPage(repo);
  const shown = await page.locator("body").innerText();
  includes(shown, `Code ${markup}`, "[a](javascript:ran=1)", "$& $'", "Turned round", "by <img src=x", "<b>x</b>/");
  includes(await page.locator("nav").innerText(), `Title ${markup}`);
  assert.equal(await page.title(), `${markup} · ThreadMind`);
  excludes(await page.content(), "\u202e");
  for (const tab of ["Replaced", "Review", "Items"]) {
    await choose(page, tab);
    assert.equal(await page.locator("img, a, b, main script, [onerror]").count(), 0);
  }
  assert.equal(await page.evaluate(() => globalThis.ran), undefined);
  assert.deepEqual([requests, errors], [[page.url()], []]);
});

browserScenario("the page's policy would stop markup and requests, if its script let any through", async (repo) => {
  const { page } = await openPage(withDecisions(repo, ["Use SQLite"]));
  await assert.rejects(page.evaluate(() => document.body.innerHTML = "<b>"), /TrustedHTML/);
  const refused = await page.evaluate(() =>
    new Promise((resolve) => {
      document.addEventListener("securitypolicyviolation", ({ effectiveDirective: name }) => {
        if (name === "img-src") resolve(true);
      });
      new Image().src = "beside.png";
    })
  );
  assert.equal(refused, true);
});

browserScenario("a long list is drawn in parts, and the search looks at all of it", async (repo) => {
  const { page } = await openPage(withDecisions(repo, Array.from({ length: 60 }, (_, i) => `Choice n${i}x`)));
  assert.equal((await textsOn(page)).length, 25);
  await search(page, "n0x");
  assert.deepEqual(await textsOn(page), ["Choice n0x"]);
  await search(page, "");
  await page.getByRole("button", { name: "Show more (35 left)" }).press("Enter");
  assert.equal(await page.locator(":focus .prose").innerText(), "Choice n34x");
  await page.getByRole("button", { name: "Show more (10 left)" }).click();
  assert.equal(new Set(await textsOn(page)).size, 60);
  assert.equal(await page.locator(".more").isVisible(), false);
});

browserScenario("an empty memory says how to begin", async (repo) => {
  repo.init();
  const { page, errors } = await openPage(repo);
  includes(await page.locator(".empty").innerText(), "Nothing is saved yet", "tm:remember");
  await choose(page, "Review");
  assert.equal(await page.locator(".empty").innerText(), "Nothing needs a look.");
  assert.deepEqual(errors, []);
});
