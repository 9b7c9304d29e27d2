import { findCall, noteCall } from "../session/announced_calls.ts";
import type { Caller } from "../session/caller.ts";
import { noteHost, readHost } from "../session/processes.ts";
import { storeOf, underLock } from "./open.ts";

/** Ties a tool call's id to the conversation that is about to make it. */
export function announceCall(caller: Caller, id: string): void {
  const { session = "", agent = "", cwd = "", host, homes } = caller;
  const call = { id, session, agent, cwd };
  // The server will look in the store that it started in, wherever the conversation has gone since.
  const store = storeOf({ homes });
  if (!store) return noteCall(undefined, call);
  underLock(store, "read", (isLocked) => {
    noteCall(isLocked ? store : undefined, call);
    if (isLocked && host && session && !agent) noteHost(store, host, { session, cwd });
  });
}

/**
 * Whose call this is: the conversation that announced it; else the one that the same host last ran a hook for; else
 * the connection's own.
 */
export function identify(connection: Caller, host: number | undefined, callId?: string): Caller {
  const store = storeOf({ homes: connection.homes });
  const call = callId ? findCall(store, callId) : undefined;
  const known = call?.session ? call : store && readHost(store, host);
  if (!known) return connection;
  return {
    ...connection,
    call: callId,
    session: known.session,
    cwd: known.cwd || undefined,
    agent: call?.agent || undefined,
  };
}
