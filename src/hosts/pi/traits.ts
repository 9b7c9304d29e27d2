import type { HostTraits } from "../../session/host_traits.ts";
import { plainCommandName, reportedWindow, USUAL_BUDGET } from "../usual.ts";

export default {
  name: "pi",
  title: "Pi",
  budget: USUAL_BUDGET,
  window: reportedWindow,
  dropsInstructions: true,
  commandName: plainCommandName,
} satisfies HostTraits;
