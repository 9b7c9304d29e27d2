import { conform, isRecord } from "../util/json.ts";

const TRAIL = { at: 0, first: { at: 0 }, latest: { at: 0 }, tasks: [{ task: "", text: "" }] };

/**
 * Version 0.7 kept a digest of the journal, the `trail`, with each piece of work. Its times say which part of the
 * journal the work is. A server of that version may still be running, and drops our keys whenever it writes.
 */
export function withoutTrails(record: Record<string, unknown>): Record<string, unknown> {
  const { work, parked } = record;
  if (!isRecord(work) || "periods" in work) return record;
  const { tasks } = conform(work.trail, TRAIL);
  const others = Array.isArray(parked) ? parked.filter(isRecord) : [];
  // The trail lacks whatever our own hooks journalled, so with no other thread's work, the whole journal is taken.
  const isAll = !others.some((each) => conform(each.trail, TRAIL).at);
  const current = isAll ? { ...withPeriod(work, false), periods: [{ from: 0, to: 0 }] } : withPeriod(work, false);
  return { ...record, tasks, work: current, parked: others.map((each) => withPeriod(each, true)) };
}

function withPeriod(work: Record<string, unknown>, isParked: boolean): Record<string, unknown> {
  const { at, first, latest } = conform(work.trail, TRAIL);
  return { ...work, at, periods: [{ from: first.at || latest.at || at, to: isParked ? at : 0 }] };
}
