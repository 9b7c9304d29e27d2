import type { ServerExtension } from "../host.ts";
import { answerMod } from "./mod_requests.ts";

export const SERVER_EXTENSION: ServerExtension = {
  callOf: (meta) => ({ call: meta.name("claudecode/toolUseId") }),
  answer: answerMod,
};
