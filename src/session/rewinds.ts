import type { Conversation } from "./conversation.ts";
import { appendEntry } from "./journal/entries.ts";
import type { Period } from "./meter.ts";
import { Session } from "./session.ts";

/** Keeps the prompts that the user has taken back from being given to an agent again. Returns the new times. */
export function noteRewinds(session: Session, conversation: Conversation): Period[] {
  const { id, hostName, transcript } = conversation;
  const all = session.caller.hostNamed(hostName)?.transcript?.takenBack?.(transcript, id) ?? [];
  const periods = all.filter(({ to }) => to > conversation.rewoundAt);
  for (const period of periods) noteRewind(session, conversation, period);
  return periods;
}

/** For the conversation's own: what its agent was given in those times is owed again too. */
export function followRewinds(session: Session): void {
  for (const period of noteRewinds(session, session.draft)) session.revoke(period);
}

/** The same, for a host that reports a rewind as it happens. */
export function takeBack(session: Session, since: number): void {
  const period = { from: since, to: session.now };
  noteRewind(session, session.draft, period);
  session.revoke(period);
}

function noteRewind({ store, options, now }: Session, conversation: Conversation, { from, to }: Period): void {
  const { id, work } = conversation;
  if (options.journal) appendEntry(store, id, work.thread, { kind: "rewound", text: `${from} ${to}` }, now);
  conversation.rewoundAt = Math.max(conversation.rewoundAt, to);
}
