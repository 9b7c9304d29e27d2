import { isGreeting, saysCarryOn } from "../../language/prompts/reading.ts";
import { type Conversation, readConversation } from "../conversation.ts";
import { lastSeenOf, leave, lifeOf } from "../life.ts";
import { placeKey } from "../place.ts";
import { Session } from "../session.ts";
import { readListings } from "./listings.ts";
import { MAX_PASSED_ON } from "./receive.ts";

/**
 * For a first prompt: whether it carries on with work that the start could not hand over, because its conversation had
 * not ended or wasn't known to have. "Continue" means the latest work here, so if that one's life is unknown, it is over.
 */
export function takesOver(session: Session, prompt: string): boolean {
  const { draft: state, store, caller } = session;
  if (!state.awaitsFirstPrompt || isGreeting(prompt)) return false;
  state.awaitsFirstPrompt = false;
  if (!session.isAttended || !session.options.journal || !saysCarryOn(prompt)) return false;

  const place = placeKey(state);
  const here = readListings(store).filter((each) => each.place === place && each.writer !== state.id);
  const heldBy = (holder: string): Conversation[] =>
    here.filter((each) => each.holder === holder).slice(-MAX_PASSED_ON).flatMap(({ writer }) =>
      readConversation(store, writer) ?? []
    );
  const waiting = heldBy("").filter((writer) => lifeOf(store, caller, writer) !== "running");
  if (!waiting.length) return false;

  const [latest] = [...waiting, ...heldBy(state.id)].sort((a, b) => lastSeenOf(b) - lastSeenOf(a));
  if (!waiting.includes(latest!)) return false;
  if (lifeOf(store, caller, latest!) === "unknown") leave(session, latest!);
  return true;
}
