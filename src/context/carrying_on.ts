import { isGreeting, saysCarryOn } from "../language/prompts/reading.ts";
import { hasSameSubject } from "../language/prompts/subject.ts";
import { carryOn, declineWords } from "../session/handoff/offers.ts";
import { spokenIn } from "../session/journal/words.ts";
import type { Session } from "../session/session.ts";
import { Overview } from "../workspace/overview.ts";

/** The first real prompt after a hand-off decides whether the words said before are wanted. A greeting decides nothing. */
export function decideOnWords(overview: Overview, session: Session, prompt: string): void {
  const { offered, offeredFiles } = session.state;
  if (!offered.length || isGreeting(prompt)) return;
  const earlier = (): string[] => [
    ...overview.inOpenThreads(spokenIn(session, offered)).map(({ text }) => text),
    ...offeredFiles,
  ];
  if (saysCarryOn(prompt) || hasSameSubject(prompt, earlier())) carryOn(session);
  else declineWords(session);
}
