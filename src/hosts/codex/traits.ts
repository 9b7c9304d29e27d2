import type { HostTraits } from "../../session/host_traits.ts";
import { plainCommandName, USUAL_BUDGET } from "../usual.ts";
import { ROLLOUTS } from "./rollout.ts";
import { isLoaded, takenBack } from "./sessions.ts";
import { codexWindow } from "./window.ts";

export default {
  name: "codex",
  title: "Codex",
  // Codex has no limit once `setup` has lifted it.
  budget: USUAL_BUDGET,
  window: codexWindow,
  transcript: { ...ROLLOUTS, takenBack },
  holdsMany: true,
  // Its terminals share a server. Even without that, it ends a conversation a minute after a clear.
  shared: {
    isLoaded,
    clearedAmong: async (candidates, fresh) => (await import("./terminals.ts")).clearedAmong(candidates, fresh),
  },
  commandName: plainCommandName,
} satisfies HostTraits;
