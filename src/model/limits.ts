import { Problem } from "../util/problem.ts";
import { conflictLine } from "../markdown/conflict.ts";
import { renderSummary } from "./summary.ts";
import type { Thread } from "./thread.ts";

const MAX_TITLE = 200;
const MAX_SUMMARY_BYTES = 4 * 1024 * 1024;
const MAX_DEPTH = 200;
export const MAX_PATHS = 30;
/** Of any tool's reply other than context, in UTF-16 units. */
export const MAX_REPLY = 7_900;

export function checkTitle(title: string): void {
  if (!title.trim()) throw new Problem("The title is blank.", "Give one of a few words.");
  if (title.length > 2 * MAX_TITLE || [...title].length > MAX_TITLE) {
    throw new Problem(`The title is over ${MAX_TITLE} characters.`, "Shorten it, and put the detail in the summary.");
  }
}

export function checkSize(text: string, what: string): void {
  const mayBeOver = text.length > MAX_SUMMARY_BYTES / 3;
  if (text.length > MAX_SUMMARY_BYTES || (mayBeOver && new TextEncoder().encode(text).length > MAX_SUMMARY_BYTES)) {
    throw new Problem(`${what} is over 4 MB, so nothing was saved.`, "Shorten it, or move a part to a child thread.");
  }
}

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) {
    throw new Problem(`That would nest threads more than ${MAX_DEPTH} deep.`, "Choose a parent nearer to main.");
  }
}

/** Refuses a summary that would make its file unreadable, or too big. One that is too big already may shrink. */
export function checkSummary(thread: Thread, before?: Thread): void {
  const text = renderSummary(thread.summary);
  if (text.length > renderSummary(before?.summary ?? []).length) checkSize(text, `The summary of ${thread.id}`);
  checkMarkers(text);
}

export function checkMarkers(text: string): void {
  if (!conflictLine(text)) return;
  throw new Problem("The text has a git conflict marker, so nothing was saved.", "Remove it, or quote it inline.");
}
