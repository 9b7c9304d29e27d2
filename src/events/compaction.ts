import { BRIEF, hasBrief } from "../../plugin/hooks/brief.ts";
import type { Outcome } from "../context/outcome.ts";
import type { Caller } from "../session/caller.ts";
import { isEcho } from "../session/conversation.ts";
import { archiveSummary } from "../session/journal/write.ts";
import { measure } from "../session/unsaved.ts";
import { masked } from "../store/secrets.ts";
import { ifProject, storeOf, underLock } from "../workspace/open.ts";

/** The brief, unless the mod has already put it in the summariser's instructions. It needs no project. */
export function briefFor(instructions: string | undefined): Outcome {
  return hasBrief(instructions) ? {} : { instructions: BRIEF };
}

/** Esc skips Stop, so the work is measured again before a compaction hides it. */
export function beforeCompaction(caller: Caller, instructions: string | undefined, byPlugin: boolean): Outcome {
  const isRepeat = !caller.agent && ifProject(caller, ({ conversation }) => {
    measure(conversation, caller.gauge);
    if (isEcho(conversation.brief, byPlugin)) return true;
    conversation.brief = { at: Date.now(), byPlugin };
    return false;
  });
  return isRepeat ? {} : briefFor(instructions);
}

/** Keeps the summary, so that a later compaction can't erase what this one knew. */
export async function afterCompaction(caller: Caller, reply = ""): Promise<void> {
  const store = caller.options?.journal && !caller.agent ? storeOf(caller) : undefined;
  const summary = (/<summary>(.*)<\/summary>/s.exec(reply.replace(/^\s*<analysis>.*?<\/analysis>/s, ""))?.[1] ?? reply)
    .trim();
  if (!store || !summary) return;
  const safe = await masked(summary);
  underLock(store, "write", () => archiveSummary(store, caller.session ?? "", safe));
}
