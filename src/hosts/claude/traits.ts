import { windowOf } from "../../../plugin/hooks/shared.ts";
import type { HostTraits } from "../../session/host_traits.ts";
import { unitBudget } from "../../util/budget.ts";
import { takenBack } from "./rewinds.ts";
import { TRANSCRIPTS } from "./transcript.ts";

/** In UTF-16 units. One more, and the model gets only the first 2,000. */
const HOOK_BUDGET = unitBudget(10_000);

export default {
  name: "claude",
  title: "Claude Code",
  budget: HOOK_BUDGET,
  window: windowOf,
  transcript: { ...TRANSCRIPTS, takenBack, showsRewindLate: true },
  asksUser: true,
  commandName: (command) => `/thread-mind:${command}`,
} satisfies HostTraits;
