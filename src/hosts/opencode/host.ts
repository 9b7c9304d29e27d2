import type { Call } from "../../checks/judge.ts";
import type { Host } from "../host.ts";
import { editsIn } from "../patch.ts";
import type { Payload } from "../payload.ts";
import { relayed } from "../relayed.ts";
import { NATIVE_SHELL } from "../shell_files.ts";
import traits from "./traits.ts";

export default {
  ...traits,
  ...relayed({
    shellVariable: "OPENCODE",
    callOf,
    readBy: (payload) => payload.name("tool") === "read" ? payload.name("input.filePath") : undefined,
  }),
  installer: async () => (await import("./install/installer.ts")).INSTALLER,
} satisfies Host;

/** A GPT model edits with patches. */
function callOf(payload: Payload): Call {
  const [tool, text, file] = [payload.name("tool"), payload.text("input.command"), payload.name("input.filePath")];
  if (tool === "bash" && text) return { command: { text, shell: NATIVE_SHELL, folder: payload.name("input.workdir") } };
  if (tool === "apply_patch") return { edits: editsIn(payload.text("input.patchText") ?? "") };
  if (!file || (tool !== "write" && tool !== "edit")) return {};
  const written = payload.text("input.content") ?? payload.text("input.newString");
  return { edits: [{ file, text: written, replaced: payload.text("input.oldString") }] };
}
