// The items for a task that has no thread to end with. They are in the conversation's record, and go where its words go.
import type { Conversation } from "./conversation.ts";
import type { Session } from "./session.ts";

export function inheritTaskItems(session: Session, original: Conversation): void {
  session.draft.taskItems = original.taskItems;
}

/** False if they can't be stored. */
export function keepTaskItems(session: Session, markdown: string): boolean {
  session.draft.taskItems = markdown;
  return session.close();
}
