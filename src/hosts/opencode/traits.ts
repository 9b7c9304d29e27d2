import type { HostTraits } from "../../session/host_traits.ts";
import { plainCommandName, reportedWindow, USUAL_BUDGET } from "../usual.ts";

export default {
  name: "opencode",
  title: "OpenCode",
  budget: USUAL_BUDGET,
  window: reportedWindow,
  holdsMany: true,
  commandName: plainCommandName,
} satisfies HostTraits;
