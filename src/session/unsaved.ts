import type { Conversation } from "./conversation.ts";
import { advance, type Answer, type Reading, type TranscriptReader } from "./meter.ts";
import { freshWork, type Work } from "./work.ts";

const MAX_PARKED = 20;
const MAX_PERIODS = 20;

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
