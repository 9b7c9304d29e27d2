import type { Conversation } from "./conversation.ts";
import { appendEntry } from "./journal/entries.ts";
import type { Period } from "./meter.ts";
import { Session } from "./session.ts";

/** Keeps the prompts that the user has taken back from being given to an agent again. Returns the new times. */
export function noteRewinds({ caller, store, options, now }: Session, conversation: Conversation): Period[] {
  const { id, hostName, transcript, work } = conversation;
  const all = caller.hostNamed(hostName)?.transcript?.takenBack?.(transcript, id) ?? [];
  const periods = all.filter(({ to }) => to > conversation.rewoundAt);
  for (const { from, to } of periods) {
    if (options.journal) appendEntry(store, id, work.thread, { kind: "rewound", text: `${from} ${to}` }, now);
    conversation.rewoundAt = Math.max(conversation.rewoundAt, to);
  }
  return periods;
}

/** For the conversation's own: what its agent was given in those times is owed again too. */
export function followRewinds(session: Session): void {
  for (const period of noteRewinds(session, session.draft)) session.revoke(period);
}
