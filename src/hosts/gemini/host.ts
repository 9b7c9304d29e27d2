import { variable } from "../../util/environment.ts";
import { agentPid } from "../agent_process.ts";
import type { Host, ServerExtension } from "../host.ts";
import { decodeGemini } from "./decode.ts";
import { encodeGemini } from "./encode.ts";
import { wasStartedHeadless } from "./headless.ts";
import traits from "./traits.ts";

export default {
  ...traits,
  surroundings: () => ({ pid: agentPid(), isAgentShell: variable("GEMINI_CLI") !== undefined }),
  decode: decodeGemini,
  sessionOf: (payload) => payload.name("session_id"),
  encode: encodeGemini,
  checksInput: true,
  server: () => Promise.resolve(geminiServer()),
  installer: async () => (await import("./install/installer.ts")).INSTALLER,
} satisfies Host;

function geminiServer(): ServerExtension {
  const attendance = wasStartedHeadless(Deno.ppid) ? { isAttended: false } : undefined;
  return { callOf: () => ({ attendance }) };
}
