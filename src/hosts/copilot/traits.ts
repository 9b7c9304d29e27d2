import type { HostTraits } from "../../session/host_traits.ts";
import { unitBudget } from "../../util/budget.ts";
import { plainCommandName } from "../usual.ts";
import { EVENT_LOGS } from "./event_log.ts";

/** It begins to compact, in the background, at this share of what the model takes. */
const COMPACTS_AT_SHARE = 0.8;
const USUAL_WINDOW = 128_000;

export default {
  name: "copilot",
  title: "Copilot CLI",
  // What comes with a tool's result is cut at 10,240.
  budget: unitBudget(10_000),
  cutsContext: true,
  window: ({ model }, configured) => configured || Math.round((model || USUAL_WINDOW) * COMPACTS_AT_SHARE),
  transcript: EVENT_LOGS,
  holdsMany: true,
  dropsInstructions: true,
  commandName: plainCommandName,
} satisfies HostTraits;
