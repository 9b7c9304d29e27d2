import type { Caller } from "../session/caller.ts";
import { archiveSummary } from "../session/journal/archive.ts";
import { claimBrief } from "../session/lifecycle.ts";
import { masked } from "../store/secrets.ts";
import { storeOf, underLock } from "../workspace/access.ts";
import { ifProject } from "../workspace/open.ts";
import type { Reply } from "./event.ts";

/** An interrupted turn has no end, so the work is measured again before a compaction hides it. */
export function onBeforeCompact(caller: Caller, hasBrief: boolean): Reply {
  const isRepeat = !caller.subagent && ifProject(caller, (_, session) => {
    session.measure();
    return !claimBrief(session);
  });
  return { needsBrief: !isRepeat && !hasBrief };
}

export function onAfterCompact(caller: Caller, summary: string): Reply {
  const store = caller.options?.journal && !caller.subagent ? storeOf(caller) : undefined;
  if (!store || !summary) return {};
  const safe = masked(summary);
  underLock(store, "write", () => archiveSummary(store, caller.session ?? "", safe, caller.clock()));
  return {};
}
