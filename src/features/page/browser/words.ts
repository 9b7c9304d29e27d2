import type { PageItem } from "../data.ts";

export const KIND_NAMES: Record<string, string> = {
  "rule": "Rule",
  "decision": "Decision",
  "dead-end": "Dead end",
  "question": "Question",
  "status": "Status",
  "next-step": "Next step",
  "text": "Text",
};

export const STATE_NAMES: Record<PageItem["state"], string> = {
  holds: "Holds",
  elsewhere: "In another thread",
  superseded: "Replaced",
  expired: "Expired",
  withdrawn: "Withdrawn",
};

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** Not through `Date`, which would move a bare day into the reader's time zone. */
export function dayName(at: string): string {
  const [year, month, day] = at.slice(0, 10).split("-").map(Number);
  return `${day} ${MONTHS[month! - 1]} ${year}`;
}

export function numeral(count: number): string {
  return count.toLocaleString("en");
}

export function counted(count: number, noun: string): string {
  return `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;
}
