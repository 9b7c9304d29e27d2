import { fitWords } from "../language/prompts/fitting.ts";
import { isGoAhead } from "../language/prompts/reading.ts";
import { lineageOf } from "../session/conversation.ts";
import { markWordsDelivered } from "../session/handoff/offers.ts";
import { spokenIn } from "../session/journal/words.ts";
import type { Session } from "../session/session.ts";
import type { Overview } from "../workspace/overview.ts";

/** The user's words, if the agent is owed them and they fit whole. Otherwise they stay owed. */
export function deliverWords(overview: Overview, session: Session, room: number): string {
  if (!session.state.areWordsOwed) return "";
  const spoken = session.options.journal ? spokenIn(session, lineageOf(session.state)) : [];
  const words = overview.inOpenThreads(spoken);
  const { text, dropped } = words.some(({ text }) => !isGoAhead(text)) ? fitWords(words) : { text: "", dropped: [] };
  if (text.length > room) return "";
  markWordsDelivered(session);
  if (text) session.delivered.addWords();
  session.delivered.leaveOut(dropped);
  return text;
}
