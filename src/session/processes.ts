import { readRecord } from "../store/local.ts";
import type { PrivateFolder } from "../store/locate.ts";
import type { Records } from "../store/records.ts";
import { processExists } from "../util/process.ts";
import type { Conversation } from "./conversation.ts";

/** The conversation that a host's process last ran a hook for. This is all that links the two sides of a clear. */
export interface ProcessRecord {
  session: string;
  cwd: string;
}

export function readProcess(store: PrivateFolder, pid: number | undefined): ProcessRecord | undefined {
  const record = pid ? readRecord(store, `hosts/${pid}.json`, { session: "", cwd: "" }) : undefined;
  return record?.session ? record : undefined;
}

export function noteProcess(records: Records, pid: number, { session, cwd }: ProcessRecord): void {
  const known = readProcess(records.store, pid);
  if (known?.session !== session || known.cwd !== cwd) records.write(`hosts/${pid}.json`, { session, cwd });
}

/** A process id can be used again, after a restart of the machine or by another host: neither makes this one run. */
export function isRunning(
  store: PrivateFolder,
  { id, pid, hasEnded, start, work }: Conversation,
  now: number,
): boolean {
  if (hasEnded || readProcess(store, pid)?.session !== id) return false;
  const bootedAt = now - 1_000 * Deno.osUptime();
  const lastSeen = Math.max(start.at, work.at);
  return !(lastSeen && lastSeen < bootedAt - 60_000) && processExists(pid);
}
