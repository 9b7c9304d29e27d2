import type { HostTraits } from "../../session/host_traits.ts";
import { plainCommandName, USUAL_BUDGET } from "../usual.ts";
import { CHATS } from "./chat.ts";
import { USUAL_COMPRESSION_POINT } from "./window.ts";

export default {
  name: "gemini",
  title: "Gemini CLI",
  budget: USUAL_BUDGET,
  window: ({ compactsAt }, configured) => configured || compactsAt || USUAL_COMPRESSION_POINT,
  transcript: CHATS,
  commandName: plainCommandName,
} satisfies HostTraits;
