// What a review finds in a real memory, and how its cost grows with the memory.
import { BIN, type Folder } from "../../tests/support/sandbox.ts";
import { medians, ms, processOf, ratio, row } from "./measure.ts";
import { projectWith, recallSet } from "./real_memory.ts";

/** The same texts with every longer word changed, so that no copy resembles another. */
export function inOtherWords(memories: { text: string }[], copy: number): { text: string }[] {
  return memories.map(({ text }) => ({ text: text.replace(/\b[a-z]{4,}/gi, (word) => "bcdfghjkmp"[copy] + word) }));
}

export async function review(repo: Folder): Promise<void> {
  const memories = recallSet()?.memories;
  if (!memories) return;
  const distinct = Array.from({ length: 10 }, (_, copy) => inOtherWords(memories, copy)).flat();
  const real = projectWith(repo, "real", memories);
  const reviewOf = (folder: Folder) => processOf(folder, [BIN, "review"], {}, "findings");
  const t = await medians(5, {
    real: reviewOf(real),
    copies: reviewOf(projectWith(repo, "copies", memories, 10)),
    distinct: reviewOf(projectWith(repo, "distinct", distinct)),
  });
  row(`findings among ${memories.length} items`, `${JSON.parse(real.tm("review", "--json")).total}`);
  row(`a review of ${memories.length} items`, ms(t.real));
  ratio("ten times as many, as near-copies", t.copies, t.real, "that", 10);
  ratio("ten times as many, in other words", t.distinct, t.real, "that", 10);
}
