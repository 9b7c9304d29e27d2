import type { Host } from "../host.ts";
import { decode } from "./decode.ts";
import { encode } from "./encode.ts";
import { surroundings } from "./environment.ts";
import { STATUS_LINE } from "./status_line.ts";
import traits from "./traits.ts";

export default {
  ...traits,
  surroundings,
  decode,
  sessionOf: (payload) => payload.name("session_id"),
  encode,
  statusLine: STATUS_LINE,
  toolMeta({ alwaysLoad, returnsContext }) {
    if (alwaysLoad) return { "anthropic/alwaysLoad": true };
    return returnsContext ? { "anthropic/maxResultSizeChars": 400_000 } : undefined;
  },

  server: async () => (await import("./server_extension.ts")).SERVER_EXTENSION,
  history: async () => (await import("./earlier_transcripts.ts")).CLAUDE_HISTORY,
  installer: async () => (await import("./install/installer.ts")).INSTALLER,
} satisfies Host;
