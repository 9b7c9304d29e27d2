import { isUpToDate } from "../context/deliver.ts";
import { deliverWords } from "../context/words.ts";
import { lookForCompaction } from "../session/lifecycle.ts";
import { NotStored, Overview } from "../workspace/overview.ts";
import { searchableIn } from "../workspace/views.ts";
import type { TurnAccess } from "./access.ts";
import { leaveToOthers } from "./no_project.ts";

/** For a turn in which the memory hasn't changed. Otherwise it throws `NotStored`, and has recorded nothing. */
export const FROM_STORED: TurnAccess<Overview> = {
  Open: Overview,
  outsideProjects: leaveToOthers,

  prepare(overview, session, { isAtPrompt = false, recalls }) {
    if (!isUpToDate(overview, session)) throw new NotStored();
    if (isAtPrompt && (session.state.offeredItems || session.delivered.hasTentative)) throw new NotStored();
    if (session.caller.host.transcript?.changesAfter) {
      const { summary, needsMemory, isCut, said } = lookForCompaction(session, { isAtPrompt });
      if (summary || needsMemory || isCut || said.length) throw new NotStored();
    }
    if (recalls) searchableIn(overview, overview.activeIn(session));
  },

  deliverHandoff() {
    throw new NotStored();
  },

  deliverOwed(overview, session, budget) {
    return budget && session.records.isWritable ? { context: deliverWords(overview, session, budget.limit) } : {};
  },
};
