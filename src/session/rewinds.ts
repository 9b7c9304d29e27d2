import type { Conversation } from "./conversation.ts";
import { appendEntry } from "./journal/entries.ts";
import { Session } from "./session.ts";

/** Keeps the prompts that the user has taken back from being given to an agent again. Says whether there were new ones. */
export function noteRewinds({ caller, store, options, now }: Session, conversation: Conversation): boolean {
  const { id, hostName, transcript, work } = conversation;
  const all = caller.hostNamed(hostName)?.transcript?.takenBack?.(transcript, id) ?? [];
  const periods = all.filter(({ to }) => to > conversation.rewoundAt);
  for (const { from, to } of periods) {
    if (options.journal) appendEntry(store, id, work.thread, { kind: "rewound", text: `${from} ${to}` }, now);
    conversation.rewoundAt = Math.max(conversation.rewoundAt, to);
  }
  return periods.length > 0;
}
