import { latestCallOf } from "../../session/announced_calls.ts";
import { variable } from "../../util/environment.ts";
import { agentPid } from "../agent_process.ts";
import type { Host } from "../host.ts";
import { decodeCopilot, sessionOf } from "./decode.ts";
import { encodeCopilot } from "./encode.ts";
import traits from "./traits.ts";

export default {
  ...traits,
  surroundings: () => ({ pid: agentPid(), isAgentShell: variable("COPILOT_CLI") !== undefined }),
  decode: decodeCopilot,
  sessionOf,
  encode: encodeCopilot,
  server: () => Promise.resolve({ callOf: () => ({ call: latestCallOf(agentPid()) }) }),
  installer: async () => (await import("./install/installer.ts")).INSTALLER,
} satisfies Host;
