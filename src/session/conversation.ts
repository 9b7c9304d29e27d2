import { conform, readRecord, safeName, writeRecord } from "../store/local.ts";
import type { Store } from "../store/locate.ts";

/** The shape of what is kept about a conversation. An empty string or 0 means unknown. */
const SHAPE = {
  id: "",
  cwd: "",
  project: "",
  thread: "",
  /** The checkout and branch on which `thread` was chosen. */
  checkout: "",
  branch: "",
  /** Names the place and the text of the last context that the agent was given. */
  shownPlace: "",
  shownText: "",
};

export type Conversation = typeof SHAPE;

export function newConversation(id: string): Conversation {
  return conform({ id }, SHAPE);
}

export function readConversation(store: Store, id: string): Conversation | undefined {
  const record = readRecord(store, nameOf(id), SHAPE);
  return record?.id === id ? record : undefined;
}

export function writeConversation(store: Store, conversation: Conversation): void {
  writeRecord(store, nameOf(conversation.id), conversation);
}

function nameOf(id: string): string {
  return `conversations/${safeName(id)}.json`;
}
