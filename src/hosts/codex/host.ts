import { unitBudget } from "../../util/budget.ts";
import { variable } from "../../util/environment.ts";
import type { Host, ServerExtension } from "../host.ts";
import { plainCommandName } from "../plain_commands.ts";
import { decodeCodex } from "./decode.ts";
import { encodeCodex } from "./encode.ts";
import { ROLLOUTS } from "./rollout.ts";
import { isLoaded, takenBack } from "./sessions.ts";
import { codexWindow } from "./window.ts";

/** Codex has no limit once `setup` has lifted it, so this is the size that every agent gets. */
const BUDGET = unitBudget(10_000);

export const CODEX: Host = {
  name: "codex",
  title: "Codex",
  budget: BUDGET,
  window: codexWindow,
  transcript: { ...ROLLOUTS, takenBack },
  // Its terminals share a server. Even without that, it ends a conversation a minute after a clear.
  shared: {
    isLoaded,
    clearedAmong: async (candidates, fresh) => (await import("./terminals.ts")).clearedAmong(candidates, fresh),
  },
  commandName: plainCommandName,
  surroundings: () => ({ pid: Deno.ppid, isAgentShell: variable("CODEX_THREAD_ID") !== undefined }),
  decode: decodeCodex,
  sessionOf: (payload) => payload.name("session_id"),
  encode: encodeCodex,
  server: () => Promise.resolve(CODEX_SERVER),
  history: async () => (await import("./earlier_transcripts.ts")).CODEX_HISTORY,
  installer: async () => (await import("./install/installer.ts")).INSTALLER,
};

const CODEX_SERVER: ServerExtension = {
  callOf(meta) {
    const turn = (name: string): string | undefined => meta.name(`x-codex-turn-metadata.${name}`);
    return {
      call: meta.name("callId"),
      subagent: turn("thread_source") === "subagent" ? turn("thread_id") : undefined,
      attendance: turn("turn_trigger") === "exec" ? { isAttended: false } : undefined,
    };
  },
};
