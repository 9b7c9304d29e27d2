import { amount } from "../util/quantities.ts";
import { plural } from "../util/text.ts";
import { type Conversation, NO_WORK, type Work } from "./conversation.ts";
import { carriedOver, NO_TRAIL } from "./handoff/trail.ts";
import { advance, type Answer, type Gauge } from "./meter.ts";

const NOTABLE_TOKENS = 10_000;
const MAX_EDITED = 200;
const MAX_PARKED = 20;

export function isNotable({ tokens, edited }: Work): boolean {
  return tokens >= NOTABLE_TOKENS || edited.length > 0;
}

export function describeWork({ tokens, edited }: Work): string {
  const files = edited.length ? plural(edited.length, "edited file") : "";
  return [(tokens >= 1_000 || !files) && `~${amount(tokens)} tokens`, files].filter(Boolean).join(" and ");
}

/** Brings the count up to date, from the transcript or from an answer that the host has just reported. */
export function measure(
  conversation: Conversation,
  gauge: Gauge | undefined,
  reported?: Answer,
): { answer?: Answer; offset: number } {
  const { transcript, meter, window, work } = conversation;
  const reading = reported ? { answer: reported, offset: 0 } : transcript && gauge?.latest(transcript) || { offset: 0 };
  if (!reading.answer) return reading;
  const [next, growth] = advance(
    meter,
    reading.answer,
    () => transcript ? gauge?.marked(transcript, meter) : undefined,
  );
  conversation.meter = next;
  work.tokens += growth;
  window.peak = Math.max(window.peak, next.size);
  return reading;
}

export function noteEdit({ work }: Conversation, path: string): void {
  work.edited = [...work.edited.filter((other) => other !== path), path].slice(-MAX_EDITED);
}

/** The work that a conversation has done on a thread since it last saved it. */
export function workOn({ work, parked }: Conversation, thread: string): Work | undefined {
  return [work, ...parked].find((each) => each.thread === thread);
}

/** Leaves the unsaved work with its thread, and takes up whatever was left with this one. */
export function parkWork(conversation: Conversation, thread: string): void {
  const { work, parked } = conversation;
  const next = workOn(conversation, thread) ?? freshWork(thread);
  conversation.work = { ...next, trail: carriedOver(work.trail, next.trail) };
  const left = work.thread ? [work] : [];
  conversation.parked = [...parked, ...left].filter((each) => each.thread !== thread).slice(-MAX_PARKED);
}

/** Starts a thread's count again. `call` is the tool call that saved it, whose answer may not be on record yet. */
export function markSaved(conversation: Conversation, thread: string, gauge: Gauge | undefined, call = ""): void {
  conversation.saves++;
  conversation.parked = conversation.parked.filter((each) => each.thread !== thread);
  if (conversation.work.thread !== thread) return;
  const { answer, offset } = measure(conversation, gauge);
  conversation.work = { ...freshWork(thread), trail: carriedOver(conversation.work.trail) };
  if (answer && conversation.meter.mark.kind === "settled") conversation.meter.mark = { kind: "save", offset, call };
}

function freshWork(thread: string): Work {
  return { ...NO_WORK, thread, edited: [], trail: NO_TRAIL };
}
