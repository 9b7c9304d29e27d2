import { variable } from "../../util/environment.ts";
import type { Host, ServerExtension } from "../host.ts";
import { decodeCodex } from "./decode.ts";
import { encodeCodex } from "./encode.ts";
import traits from "./traits.ts";

export default {
  ...traits,
  surroundings: () => ({ pid: Deno.ppid, isAgentShell: variable("CODEX_THREAD_ID") !== undefined }),
  decode: decodeCodex,
  sessionOf: (payload) => payload.name("session_id"),
  encode: encodeCodex,
  server: () => Promise.resolve(CODEX_SERVER),
  history: async () => (await import("./earlier_transcripts.ts")).CODEX_HISTORY,
  installer: async () => (await import("./install/installer.ts")).INSTALLER,
} satisfies Host;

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
