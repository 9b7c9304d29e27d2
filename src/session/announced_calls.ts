import { readRecord } from "../store/local.ts";
import type { PrivateFolder } from "../store/locate.ts";
import type { Records } from "../store/records.ts";

/** A tool call carries only its own id. The hook that runs just before it says whose call that is. */
export interface Call {
  id: string;
  session: string;
  /** The subagent, if any. */
  agent: string;
  cwd: string;
}

const SHAPE: { calls: Call[] } = { calls: [{ id: "", session: "", agent: "", cwd: "" }] };
const NAME = "calls.json";
const MAX_CALLS = 64;

/** Also kept in memory, because where there is no project yet, no file may appear. */
let recent: Call[] = [];

/** The id for a host that tells its server none. A call is then taken for the last that its process announced. */
export function latestCallOf(pid: number | undefined): string {
  return `process-${pid}`;
}

export function noteCall(records: Records | undefined, call: Call): void {
  const including = (calls: Call[]): Call[] => [...calls.filter(({ id }) => id !== call.id), call].slice(-MAX_CALLS);
  recent = including(recent);
  records?.write(NAME, { calls: including(storedCalls(records.store)) });
}

export function findCall(store: PrivateFolder | undefined, id: string): Call | undefined {
  return recent.find((call) => call.id === id) ?? (store && storedCalls(store).find((call) => call.id === id));
}

function storedCalls(store: PrivateFolder): Call[] {
  return readRecord(store, NAME, SHAPE)?.calls ?? [];
}
