import { allow } from "../features/correct/allow.ts";
import { describeItem, listGiven } from "../features/correct/given.ts";
import { remember, rememberForMe } from "../features/correct/remember.ts";
import { retract } from "../features/correct/retract.ts";
import { undo } from "../features/correct/undo.ts";
import { drawStats, statsOf } from "../features/status/stats.ts";
import { drawListing, listThreads } from "../features/threads/list_threads.ts";
import type { Caller } from "../session/caller.ts";
import { explain } from "../util/problem.ts";
import { NoProject } from "../workspace/access.ts";
import { type InstantCommand, instantCommandIn } from "./prompt.ts";

const ANSWERS: Record<InstantCommand, (caller: Caller, argument: string) => string | Promise<string>> = {
  tree: (caller) => drawListing(listThreads(caller)),
  stats: (caller) => drawStats(statsOf(caller), caller.clock()),
  remember,
  mine: (caller, rule) => rememberForMe(caller, "me", rule),
  everywhere: (caller, rule) => rememberForMe(caller, "me-everywhere", rule),
  undo: (caller, rest) => rest ? "tm:undo takes no words. tm:retract <id or words> withdraws any item." : undo(caller),
  retract,
  forget: retract,
  allow,
  why: async (caller, name) => name ? (await describeItem(caller, name)).text : listGiven(caller),
};

/** The answer to a prompt that needs no model, for the user's eyes, even where that is a problem. */
export async function answerAtOnce(caller: Caller, typed: string): Promise<string | undefined> {
  const instant = instantCommandIn(caller, typed);
  if (!instant) return undefined;
  const { command, argument } = instant;
  try {
    return await ANSWERS[command]({ ...caller, isUser: true }, argument);
  } catch (error) {
    if (error instanceof NoProject) return `${error.message} ${caller.host.commandName("init")} starts one.`;
    // Without an answer the prompt would go to the model, and the user would take the rule for saved.
    return explain(error);
  }
}
