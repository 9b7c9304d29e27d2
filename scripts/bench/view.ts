// How the cost of the page grows with the memory, and what a keystroke in its search takes.
import { CHROMIUM, openPage } from "../../tests/support/browser.ts";
import { BIN, type Folder } from "../../tests/support/sandbox.ts";
import { against, medians, ms, processOf, ratio, row } from "./measure.ts";
import { projectWith, recallSet } from "./real_memory.ts";
import { inOtherWords } from "./review.ts";

const QUERIES = ["session store", "the test fails", "tmux", "no such words"];
/** Below this, an answer seems immediate. */
const IMMEDIATE_MS = 100;

/** From each key's going down until the frame that shows its result has been drawn. */
const TIMER = `
  globalThis.times = [];
  addEventListener("keydown", ({ timeStamp }) => {
    globalThis.drawn = new Promise((resolve) => addEventListener("input", () => {
      requestAnimationFrame(() => setTimeout(() => resolve(times.push(performance.now() - timeStamp))));
    }, { once: true }));
  });`;

export async function view(repo: Folder): Promise<void> {
  const memories = recallSet()?.memories;
  if (!memories) return;
  const copies = projectWith(repo, "copies", memories, 10);
  const distinct = Array.from({ length: 10 }, (_, copy) => inOtherWords(memories, copy)).flat();
  const viewOf = (folder: Folder) => processOf(folder, [BIN, "view", "--out", "../page.html"], {}, "Wrote");
  const t = await medians(5, {
    real: viewOf(projectWith(repo, "real", memories)),
    copies: viewOf(copies),
    distinct: viewOf(projectWith(repo, "distinct", distinct)),
  });
  row(`the page of ${memories.length} items`, ms(t.real));
  ratio("ten times as many, as near-copies", t.copies, t.real, "that", 12);
  ratio("ten times as many, in other words", t.distinct, t.real, "that", 12);

  if (!CHROMIUM) return row("skipped: a keystroke needs Chromium", "");
  const times = await keystrokeTimes(copies);
  row(`a keystroke among ${10 * memories.length} items`, ms(times[times.length >> 1]!));
  const slowest = times.at(-1)!;
  row(`the slowest of ${times.length}`, ms(slowest), against(`${IMMEDIATE_MS} ms`, slowest <= IMMEDIATE_MS));
}

/** In rising order. */
async function keystrokeTimes(folder: Folder): Promise<number[]> {
  const { page } = await openPage(folder);
  await page.getByRole("searchbox").focus();
  await page.evaluate(TIMER);
  for (const query of QUERIES) {
    for (const key of [...query, ...Array(query.length).fill("Backspace")]) {
      await page.keyboard.press(key);
      await page.evaluate("drawn");
    }
  }
  return (await page.evaluate<number[]>("times")).sort((a, b) => a - b);
}
