import { readRecord, writeRecord } from "../store/local.ts";
import type { Store } from "../store/locate.ts";

/** A tool call carries only its own id. The hook that runs just before it says whose call that is. */
const CALL = { id: "", session: "", agent: "", cwd: "" };
const NAME = "calls.json";
const MAX_CALLS = 64;

export type Call = typeof CALL;

/** Also kept in memory, because where there is no project yet, no file may appear. */
let recent: Call[] = [];

export function noteCall(store: Store | undefined, call: Call): void {
  const including = (calls: Call[]): Call[] => [...calls.filter(({ id }) => id !== call.id), call].slice(-MAX_CALLS);
  recent = including(recent);
  if (store) writeRecord(store, NAME, { calls: including(storedCalls(store)) });
}

export function findCall(store: Store | undefined, id: string): Call | undefined {
  return recent.find((call) => call.id === id) ?? (store && storedCalls(store).find((call) => call.id === id));
}

function storedCalls(store: Store): Call[] {
  return readRecord(store, NAME, { calls: [CALL] })?.calls ?? [];
}
