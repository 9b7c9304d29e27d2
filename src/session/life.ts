import type { PrivateFolder } from "../store/locate.ts";
import { processExists } from "../util/process.ts";
import type { Caller } from "./caller.ts";
import { type Conversation, conversationFile, recordOf } from "./conversation.ts";
import { readProcess } from "./processes.ts";
import { noteRewinds } from "./rewinds.ts";
import { Session } from "./session.ts";

/** Whether a conversation goes on. Where a process holds many, an open terminal and a closed one can look the same. */
export type Life = "running" | "ended" | "unknown";

export function lifeOf(store: PrivateFolder, caller: Caller, conversation: Conversation): Life {
  const { id, pid, hostName, hasEnded, isLeft } = conversation;
  const { shared, holdsMany } = caller.hostNamed(hostName) ?? {};
  if (isLeft || (hasEnded && !shared?.isLoaded(conversation))) return "ended";
  // A process id can be used again, by another host or after a restart of the machine.
  const process = readProcess(store, pid);
  if (process?.session !== id && !(holdsMany && process?.others.includes(id))) return "ended";
  const bootedAt = caller.clock() - 1_000 * Deno.osUptime();
  const lastSeen = lastSeenOf(conversation);
  if ((lastSeen && lastSeen < bootedAt - 60_000) || !processExists(pid)) return "ended";
  return shared ? "unknown" : "running";
}

export function lastSeenOf({ start, work }: Conversation): number {
  return Math.max(start.at, work.at);
}

/** This conversation takes over from another. If that goes on after all, its next prompt puts it right. */
export function leave(session: Session, other: Conversation): void {
  noteRewinds(session, other);
  session.records.write(conversationFile(other.id), recordOf({ ...other, isLeft: true }));
}

export function markAlive({ draft: state }: Session): void {
  // Its work is listed again, since whoever took that over doesn't have what follows.
  if (state.isLeft || state.hasEnded) state.work.listedAt = "";
  state.isLeft = false;
  state.hasEnded = false;
}

/** After a clear, "continue" means the conversation that was cleared, if anything was said in it. */
export function succeed(session: Session, cleared: Conversation): void {
  leave(session, cleared);
  if (cleared.hasWords) session.draft.awaitsFirstPrompt = false;
}
