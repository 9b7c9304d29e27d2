import { type Budget, roomAfter } from "../util/budget.ts";
import { fitWords } from "../language/prompts/fitting.ts";
import { hasStandingRule, isGoAhead } from "../language/prompts/reading.ts";
import { lineageOf, spokenIn } from "../session/journal/words.ts";
import type { Session } from "../session/session.ts";
import { joinParagraphs } from "../util/text.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { giveOwed, type Owed } from "./owed.ts";

/** The user's words, if the agent is owed them and they fit whole. Otherwise they stay owed. */
export function giveWords(workspace: Workspace, session: Session, room: number): string {
  if (!session.state.areWordsOwed) return "";
  const spoken = session.options.journal ? spokenIn(session, lineageOf(session.state)) : [];
  const words = spoken.filter(({ thread }) => workspace.isOpen(thread));
  const { text, dropped } = words.some(({ text }) => !isGoAhead(text)) ? fitWords(words) : { text: "", dropped: [] };
  if (text.length > room) return "";
  session.wasGivenWords();
  session.delivered.leaveOut(dropped);
  return text;
}

/** All that is owed, the user's words first. */
export function giveAllOwed(workspace: Workspace, session: Session, budget: Budget | undefined): Owed {
  if (!budget || !session.records.isWritable) return {};
  const words = giveWords(workspace, session, budget.limit);
  const rest = words ? { ...budget, limit: roomAfter(budget, words) } : budget;
  const { context, notice } = giveOwed(workspace, session, rest, { isLastChance: !words });
  return { context: joinParagraphs(context, words), notice };
}

/** One line, now and then, for a prompt that seems to set a rule for good. */
export function askToSaveRule(workspace: Workspace, session: Session, prompt: string): string {
  const isWanted = session.isAttended && session.options.reminders === "nudge" &&
    workspace.threadOf(session).status === "active";
  if (!isWanted || !hasStandingRule(prompt) || !session.askedToSaveRule()) return "";
  return "ThreadMind: if that sets a standing rule, save it word for word with summary_update, under constraints.";
}
