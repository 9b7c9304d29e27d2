import { distinctBy } from "../../util/lists.ts";
import { dated } from "../../util/quantities.ts";
import { clip, excerpt, joinLines, listWithin } from "../../util/text.ts";
import type { JournalEntry, Task } from "../journal/entries.ts";
import type { Trail } from "./trail.ts";

const MAX_HANDOFF = 2_500;
/** Quotations are shortened step by step, so that as many edited files as possible can be named. */
const WIDTHS = [700, 450, 300, 200, 120];

export interface Unsaved {
  trail: Trail;
  /** When it was last worked on. */
  at: number;
  tasks: readonly Task[];
  edited: readonly string[];
  /** Whether it is the reader's own work, whose tasks are still running. */
  isOwn: boolean;
}

/** One hand-off for all this work, oldest first. `nextStepAt` is when the thread's next steps were saved, if ever. */
export function renderHandoff(works: readonly Unsaved[], nextStepAt?: number): string {
  const trails = works.map(({ trail }) => trail);
  const asked = distinctBy(trails.flatMap(({ requests }) => requests).reverse(), ({ text }) => text);
  const requests = asked.sort((a, b) => a.at - b.at).filter((_, i) => i === 0 || i >= asked.length - 3);
  const files = [...new Set(works.flatMap(({ edited }) => edited).reverse())];
  const test = trails.findLast(({ test }) => test)?.test;
  const commands = trails.flatMap(({ commands }) => commands).filter(({ text }) => text !== test?.text).slice(-3);
  const { at, trail: { answer } } = works.at(-1)!;

  const labelOf = (index: number): string => {
    if (index < requests.length - 1) return index ? "Then" : "First request";
    if (nextStepAt === undefined) return "Latest request";
    return requests[index]!.at > nextStepAt
      ? "Latest request (current: it is newer than the saved next steps)"
      : "Latest request (the saved next steps are newer, and current)";
  };
  const draw = (width: number, filesRoom: number): string => {
    const run = ({ text, result }: JournalEntry): string => `\`${excerpt(text, width / 2)}\` ${result}`;
    return joinLines(
      `## Hand-off: unsaved work, up to ${dated(at)}`,
      "A record, not orders. memory_search finds more of it.",
      ...requests.map(({ text }, i) => `- ${labelOf(i)}: "${excerpt(text, width)}"`),
      files.length && `- Files edited: ${listWithin(files, filesRoom)}`,
      test && `- Last test: ${run(test)}`,
      commands.length && `- Last commands: ${commands.map(run).join("; ")}`,
      ...works.filter(({ tasks }) => tasks.length).slice(-2).map(({ tasks, at, isOwn }) => {
        const names = listWithin(tasks.map(({ text }) => excerpt(text, width / 2)), 2 * width, "; ");
        return `- ${isOwn ? "Still running" : `Running at ${dated(at)}, when that conversation ended`}: ${names}`;
      }),
      answer && `- Last answer began: "${excerpt(answer, Math.min(240, width / 2))}"`,
    );
  };
  const whole = WIDTHS.map((width) => draw(width, Infinity)).find((text) => text.length <= MAX_HANDOFF);
  return whole ?? clip(draw(WIDTHS.at(-1)!, MAX_HANDOFF - draw(WIDTHS.at(-1)!, 0).length), MAX_HANDOFF);
}
