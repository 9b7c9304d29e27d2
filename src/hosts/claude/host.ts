import { BRIEF } from "../../../plugin/hooks/brief.ts";
import { windowOf } from "../../../plugin/hooks/shared.ts";
import { unitBudget } from "../../util/budget.ts";
import type { Host } from "../host.ts";
import { decode } from "./decode.ts";
import { encode } from "./encode.ts";
import { surroundings } from "./environment.ts";
import { takenBack } from "./rewinds.ts";
import { STATUS_LINE } from "./status_line.ts";
import { TRANSCRIPTS } from "./transcript.ts";

/** In UTF-16 units. One more, and the model gets only the first 2,000. */
const HOOK_BUDGET = unitBudget(10_000);

export const CLAUDE: Host = {
  name: "claude",
  title: "Claude Code",
  budget: HOOK_BUDGET,
  window: windowOf,
  transcript: { ...TRANSCRIPTS, takenBack, showsRewindLate: true },
  brief: BRIEF,
  asksUser: true,
  commandName: (command) => `/thread-mind:${command}`,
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
};
