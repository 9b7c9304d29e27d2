import { readRecord } from "../store/local.ts";
import type { PrivateFolder } from "../store/locate.ts";
import type { Records } from "../store/records.ts";

/** The conversation that a host's process last ran a hook for. */
export interface ProcessRecord {
  session: string;
  cwd: string;
  /** The others that it has run hooks for lately. */
  others: string[];
}

const MAX_OTHERS = 20;

export function readProcess(store: PrivateFolder, pid: number | undefined): ProcessRecord | undefined {
  const record = pid ? readRecord(store, `hosts/${pid}.json`, { session: "", cwd: "", others: [""] }) : undefined;
  return record?.session ? record : undefined;
}

export function noteProcess(records: Records, pid: number, { session, cwd }: Omit<ProcessRecord, "others">): void {
  const known = readProcess(records.store, pid);
  if (known?.session === session && known.cwd === cwd) return;
  const others = known ? [...known.others, known.session].filter((other) => other !== session).slice(-MAX_OTHERS) : [];
  records.write(`hosts/${pid}.json`, { session, cwd, others });
}
