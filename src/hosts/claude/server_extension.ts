import type { ServerExtension } from "../host.ts";
import { answerMod } from "./mod_requests.ts";

export const SERVER_EXTENSION: ServerExtension = {
  callIdOf(meta) {
    const id = meta?.["claudecode/toolUseId"];
    return typeof id === "string" ? id : undefined;
  },

  toolMeta({ alwaysLoad, returnsContext }) {
    if (alwaysLoad) return { "anthropic/alwaysLoad": true };
    return returnsContext ? { "anthropic/maxResultSizeChars": 400_000 } : undefined;
  },

  answer: answerMod,
};
