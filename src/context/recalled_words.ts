import { followUpsIn } from "../language/prompts/follow_ups.ts";
import { REVERSAL } from "../language/prompts/phrases.ts";
import { rulesIn } from "../language/prompts/reading.ts";
import { lineageOf } from "../session/conversation.ts";
import { HANDOFF_LIFETIME_MS } from "../session/handoff/trail.ts";
import { spokenIn } from "../session/journal/words.ts";
import type { Session } from "../session/session.ts";
import { cached } from "../store/cache.ts";
import { digest, excerpt, oneLine } from "../util/text.ts";
import { dayOf } from "../util/time.ts";
import { fittingPrompt, hasSubject } from "../view/rank.ts";
import { Index, termsOf } from "../view/segment.ts";
import type { Overview } from "../workspace/overview.ts";
import type { Recalled } from "./presenting.ts";

/** Of the user's words that there was no room for, the best two on a prompt's subject. They belong to no thread. */
export function wordsAbout(overview: Overview, session: Session, prompt: string): Recalled[] {
  const { delivered, now, options, records, state } = session;
  const words = overview.inOpenThreads(options.journal ? delivered.leftOut() : [])
    .filter(({ at }) => now - at < HANDOFF_LIFETIME_MS);
  if (!words.length || !hasSubject(prompt)) return [];
  const texts = words.map(({ text }) => text);
  const terms = cached(records, `words-${digest(state.id)}`, JSON.stringify(texts), () => termsOf(texts));
  const best = fittingPrompt(new Index([{ contents: words, terms }]), prompt).slice(0, 2);
  return best.sort((a, b) => a.at - b.at).map(({ at, text }) => ({
    key: digest(`\n${oneLine(text)}`),
    thread: "",
    quote: withFollowUps(session, at, text),
    label: `${dayOf(at)}, the user said`,
    isRule: rulesIn(text).length > 0,
  }));
}

/** In one quotation that is short enough never to be cut, so that a rule can't come without what took it back. */
function withFollowUps(session: Session, saidAt: number, text: string): string {
  const rules = rulesIn(text);
  const later = rules.length
    ? spokenIn(session, lineageOf(session.state)).filter(({ at }) => at > saidAt && at < session.now)
    : [];
  const followUps = followUpsIn([text, ...later.map((said) => said.text)], (rule) => rules.includes(rule)).flat();
  const { reversals = [], others = [] } = Object.groupBy(
    followUps,
    (each) => REVERSAL.test(each) ? "reversals" : "others",
  );
  const shown = [...others, ...reversals].slice(-3);
  if (!shown.length) return oneLine(text);
  const quotes = followUps.filter((each) => shown.includes(each)).slice(-3).map((each) => `"${excerpt(each, 150)}"`);
  return `${excerpt(text, 500)} Later: ${quotes.join("; ")}`;
}
