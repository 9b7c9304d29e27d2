import type { Delegation } from "./conversation.ts";
import type { Session } from "./session.ts";

const MAX_DELEGATED = 20;

export function noteDelegation(session: Session, delegation: Delegation): void {
  const others = session.draft.delegated.filter(({ call }) => !call || call !== delegation.call);
  session.draft.delegated = [...others, delegation].slice(-MAX_DELEGATED);
}

/** Subagents of one kind start in the order in which they were asked for. Returns the items about this one's task. */
export function takeDelegation(session: Session, type: string): string[] {
  const { delegated } = session.draft;
  const taken = delegated.find((each) => each.type === type) ?? delegated[0];
  session.draft.delegated = delegated.filter((each) => each !== taken);
  return taken?.items ?? [];
}
