import { amount } from "../util/quantities.ts";
import { plural } from "../util/text.ts";
import type { Conversation } from "./conversation.ts";
import { advance, type Answer, type Reading, type TranscriptReader } from "./meter.ts";

/** What has been done on one thread since it was last saved. */
export interface Work {
  /** As `project/thread`. */
  thread: string;
  tokens: number;
  /** From the top of the checkout, the latest last. */
  edited: string[];
  /** `tokens` at the last reminder. */
  remindedAt: number;
  /** When it was being done, which picks its entries out of the journal. `to` is 0 while that goes on. */
  periods: { from: number; to: number }[];
  /** The time of its latest entry there. */
  at: number;
  /** The place that it is listed at, for a hand-off. */
  listedAt: string;
  /** Whether a compaction has taken it out of the agent's sight. */
  isHidden: boolean;
}

export const WORK_SHAPE: Work = {
  thread: "",
  tokens: 0,
  edited: [""],
  remindedAt: 0,
  periods: [{ from: 0, to: 0 }],
  at: 0,
  listedAt: "",
  isHidden: false,
};

const NOTABLE_TOKENS = 10_000;
const MAX_EDITED = 200;
const MAX_PARKED = 20;
const MAX_PERIODS = 20;

export function isNotable({ tokens, edited }: Work): boolean {
  return tokens >= NOTABLE_TOKENS || edited.length > 0;
}

export function describeWork({ tokens, edited }: Work): string {
  const files = edited.length ? plural(edited.length, "edited file") : "";
  return [(tokens >= 1_000 || !files) && `~${amount(tokens)} tokens`, files].filter(Boolean).join(" and ");
}

/** Brings the count up to date, from the transcript or from an answer that the host has just reported. */
export function measure(conversation: Conversation, reader: TranscriptReader | undefined, reported?: Answer): Reading {
  const { transcript, meter, window, work } = conversation;
  const source = transcript ? reader : undefined;
  const reading = reported ? { answer: reported, offset: 0 } : source?.latest(transcript) ?? { offset: 0 };
  if (!reading.answer) return reading;
  const [next, growth] = advance(meter, reading.answer, () => source?.marked(transcript, meter));
  conversation.meter = next;
  work.tokens += growth;
  window.peak = Math.max(window.peak, next.size);
  return reading;
}

export function withEdit(work: Work, path: string): Work {
  return { ...work, edited: [...work.edited.filter((other) => other !== path), path].slice(-MAX_EDITED) };
}

/** The work that a conversation has done on a thread since it last saved it. */
export function workOn({ work, parked }: Pick<Conversation, "work" | "parked">, thread: string): Work | undefined {
  return [work, ...parked].find((each) => each.thread === thread);
}

/** Leaves the unsaved work with its thread, and takes up whatever was left with this one. */
export function parkWork(conversation: Conversation, thread: string, now: number): void {
  const { work, parked } = conversation;
  const earlier = workOn(conversation, thread);
  const periods = [...earlier?.periods ?? [], { from: now, to: 0 }].slice(-MAX_PERIODS);
  const closed = work.periods.map(({ from, to }) => ({ from, to: to || now }));
  const left = work.thread ? [{ ...work, periods: closed }] : [];
  conversation.work = { ...earlier ?? freshWork(thread, now), periods };
  conversation.parked = [...parked, ...left].filter((each) => each.thread !== thread).slice(-MAX_PARKED);
}

export function freshWork(thread: string, now: number): Work {
  return { ...WORK_SHAPE, thread, edited: [], periods: [{ from: now, to: 0 }] };
}
