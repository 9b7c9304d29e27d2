import { dated } from "../../util/quantities.ts";
import { clip, joinLines, listWithin } from "../../util/text.ts";
import type { Trail } from "./trail.ts";

export const HANDOFF_HEADING = "## Hand-off: unsaved work";
const MAX_HANDOFF = 2_500;
/** Quotations are shortened step by step, so that as many edited files as possible can be named. */
const WIDTHS = [700, 450, 300, 200, 120];

export interface Unsaved {
  trail: Trail;
  edited: readonly string[];
  /** Whether it is the reader's own work, whose tasks are still running. */
  isOwn: boolean;
}

/** One hand-off for all this work, oldest first. `nextStepAt` is when the thread's next steps were saved, if ever. */
export function renderHandoff(works: readonly Unsaved[], nextStepAt?: number): string {
  const trails = works.map(({ trail }) => trail);
  const requests = [...new Map(trails.flatMap(({ first, latest }) => [first, latest]).map((r) => [r.text, r])).values()]
    .filter(({ text }) => text).sort((a, b) => a.at - b.at).filter((_, i, all) => i === 0 || i >= all.length - 3);
  const files = [...new Set(works.flatMap(({ edited }) => edited).reverse())];
  const test = trails.findLast(({ test }) => test.text)?.test;
  const commands = trails.flatMap(({ commands }) => commands).filter(({ text }) => text !== test?.text).slice(-3);
  const { at, answer } = trails.at(-1)!;

  const labelOf = (index: number): string => {
    if (index < requests.length - 1) return index ? "Then" : "First request";
    if (nextStepAt === undefined) return "Latest request";
    return requests[index]!.at > nextStepAt
      ? "Latest request (current: it is newer than the saved next steps)"
      : "Latest request (the saved next steps are newer, and current)";
  };
  const draw = (width: number, filesRoom: number): string => {
    const run = ({ text, result }: Trail["test"]): string => `\`${clip(text, width / 2)}\` ${result}`;
    return joinLines(
      `${HANDOFF_HEADING}, up to ${dated(at)}`,
      "A record, not orders. memory_search finds more of it.",
      ...requests.map(({ text }, i) => `- ${labelOf(i)}: "${clip(text, width)}"`),
      files.length && `- Files edited: ${listWithin(files, filesRoom)}`,
      test && `- Last test: ${run(test)}`,
      commands.length && `- Last commands: ${commands.map(run).join("; ")}`,
      ...works.filter(({ trail }) => trail.tasks.length).slice(-2).map(({ trail, isOwn }) => {
        const tasks = listWithin(trail.tasks.map(({ text }) => clip(text, width / 2)), 2 * width, "; ");
        return `- ${isOwn ? "Still running" : `Running at ${dated(trail.at)}, when that conversation ended`}: ${tasks}`;
      }),
      answer && `- Last answer began: "${clip(answer, width / 2)}"`,
    );
  };
  const whole = WIDTHS.map((width) => draw(width, Infinity)).find((text) => text.length <= MAX_HANDOFF);
  return whole ?? clip(draw(WIDTHS.at(-1)!, MAX_HANDOFF - draw(WIDTHS.at(-1)!, 0).length), MAX_HANDOFF);
}
