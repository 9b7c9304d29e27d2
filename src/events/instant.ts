import { remember } from "../features/save/remember.ts";
import { drawStats, statsOf } from "../features/status/stats.ts";
import { drawListing, listThreads } from "../features/threads/list_threads.ts";
import type { Caller } from "../session/caller.ts";
import { explain } from "../util/problem.ts";
import { NoProject } from "../workspace/access.ts";
import { instantCommandIn } from "./prompt.ts";

/** The answer to a prompt that needs no model, for the user's eyes, even where that is a problem. */
export async function answerAtOnce(caller: Caller, typed: string): Promise<string | undefined> {
  const instant = instantCommandIn(caller, typed);
  if (!instant) return undefined;
  const { command, argument } = instant;
  try {
    if (command === "remember") return await remember(caller, argument);
    return command === "tree" ? drawListing(listThreads(caller)) : drawStats(statsOf(caller), caller.clock());
  } catch (error) {
    if (error instanceof NoProject) return `${error.message} ${caller.host.commandName("init")} starts one.`;
    // Without an answer the prompt would go to the model, and the user would take the rule for saved.
    return explain(error);
  }
}
