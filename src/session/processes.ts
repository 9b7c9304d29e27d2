import { readRecord, writeRecord } from "../store/local.ts";
import type { Store } from "../store/locate.ts";
import type { Conversation } from "./conversation.ts";

/** The conversation that a host process last ran a hook for. This is all that links the two sides of `/clear`. */
const SHAPE = { session: "", cwd: "" };

export type HostRecord = typeof SHAPE;

export function readHost(store: Store, pid: number | undefined): HostRecord | undefined {
  const record = pid ? readRecord(store, `hosts/${pid}.json`, SHAPE) : undefined;
  return record?.session ? record : undefined;
}

export function noteHost(store: Store, pid: number, { session, cwd }: HostRecord): void {
  const known = readHost(store, pid);
  if (known?.session !== session || known.cwd !== cwd) writeRecord(store, `hosts/${pid}.json`, { session, cwd });
}

/** A process id can be used again, after a restart of the machine or by another host: neither makes this one run. */
export function isRunning(store: Store, { id, host, hasEnded, start, work }: Conversation): boolean {
  const bootedAt = Date.now() - 1_000 * Deno.osUptime();
  const lastSeen = Math.max(start.at, work.trail.at);
  if (hasEnded || readHost(store, host)?.session !== id || (lastSeen && lastSeen < bootedAt - 60_000)) return false;
  try {
    Deno.kill(host, 0);
    return true;
  } catch (error) {
    return !(error instanceof Deno.errors.NotFound);
  }
}
