import type { ServerExtension } from "../host.ts";
import { answerMod } from "./mod_requests.ts";

export const SERVER_EXTENSION: ServerExtension = {
  callIdOf(meta) {
    const id = meta?.["claudecode/toolUseId"];
    return typeof id === "string" ? id : undefined;
  },

  answer: answerMod,
};
