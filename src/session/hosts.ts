import { readRecord, writeRecord } from "../store/local.ts";
import type { Store } from "../store/locate.ts";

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
