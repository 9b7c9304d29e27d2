import { unitBudget } from "../../util/budget.ts";
import { variable } from "../../util/environment.ts";
import type { Host, ServerExtension } from "../host.ts";
import { plainCommandName } from "../plain_commands.ts";
import { CHATS } from "./chat.ts";
import { decodeGemini } from "./decode.ts";
import { encodeGemini } from "./encode.ts";
import { wasStartedHeadless } from "./headless.ts";
import { USUAL_COMPRESSION_POINT } from "./window.ts";

/** Gemini CLI has no limit, so this is the size that every agent gets. */
const BUDGET = unitBudget(10_000);

export const GEMINI: Host = {
  name: "gemini",
  title: "Gemini CLI",
  budget: BUDGET,
  window: ({ compactsAt }, configured) => configured || compactsAt || USUAL_COMPRESSION_POINT,
  transcript: CHATS,
  commandName: plainCommandName,
  surroundings: () => ({ pid: Deno.ppid, isAgentShell: variable("GEMINI_CLI") !== undefined }),
  decode: decodeGemini,
  sessionOf: (payload) => payload.name("session_id"),
  encode: encodeGemini,
  checksInput: true,
  server: () => Promise.resolve(geminiServer()),
  installer: async () => (await import("./install/installer.ts")).INSTALLER,
};

function geminiServer(): ServerExtension {
  const attendance = wasStartedHeadless(Deno.ppid) ? { isAttended: false } : undefined;
  return { callOf: () => ({ attendance }) };
}
