import { masked } from "../../store/secrets.ts";
import { clip } from "../../util/text.ts";
import type { Caller } from "../caller.ts";
import type { NewEntry } from "./entries.ts";

/** In UTF-16 units. */
const LONGEST = {
  prompt: 256_000,
  command: 4_000,
  answer: 600,
  task: 300,
  edit: 1_000,
  said: 16_000,
  carried: 500,
  rewound: 100,
};
/** A secret is recognised only whole, so masking looks this far past a cut. */
const LONGEST_SECRET = 12_000;

/** Entries as they may be stored: none with the journal off. Masking takes time, so it comes before the lock. */
export function prepared(caller: Caller, events: readonly NewEntry[]): NewEntry[] {
  const wanted = caller.options?.journal ? events.filter(({ text }) => text.trim()) : [];
  return wanted.map((event) => {
    const limit = LONGEST[event.kind];
    return { ...event, text: clip(masked(event.text.slice(0, limit + LONGEST_SECRET)), limit) };
  });
}
