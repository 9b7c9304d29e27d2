import { findCall, noteCall } from "../session/announced_calls.ts";
import type { Caller } from "../session/caller.ts";
import { noteProcess, readProcess } from "../session/processes.ts";
import { storeOf, underLock } from "./access.ts";

/** Ties a tool call's id to the conversation that is about to make it. */
export function announceCall(caller: Caller, id: string): void {
  const { session = "", subagent = "", cwd = "", pid, homes } = caller;
  const call = { id, session, agent: subagent, cwd };
  // The server will look in the store that it started in, wherever the conversation has gone since.
  const store = storeOf({ homes });
  if (!store) return noteCall(undefined, call);
  underLock(store, "read", (records) => {
    noteCall(records, call);
    if (pid && session && !subagent) noteProcess(records, pid, { session, cwd });
  });
}

/**
 * Whose call this is: the conversation that announced it; else the one that the same process last ran a hook for; else
 * the connection's own.
 */
export function identify(connection: Caller, pid: number | undefined, callId?: string): Caller {
  const store = storeOf({ homes: connection.homes });
  const call = callId ? findCall(store, callId) : undefined;
  const known = call?.session ? call : store && readProcess(store, pid);
  if (!known) return connection;
  return {
    ...connection,
    isHooked: true,
    call: callId,
    session: known.session,
    cwd: known.cwd || undefined,
    subagent: call?.agent || connection.subagent,
  };
}
