import type { Call } from "../../checks/judge.ts";
import { homeFolder } from "../../store/user_folder.ts";
import { conform } from "../../util/json.ts";
import type { Host } from "../host.ts";
import type { Payload } from "../payload.ts";
import { relayed } from "../relayed.ts";
import traits from "./traits.ts";

export default {
  ...traits,
  ...relayed({
    shellVariable: "PI_CODING_AGENT",
    // From `pi @file`.
    attachments: /^(?:<file name="[^\n]*">[^]*?<\/file>\n)+/,
    callOf,
    readBy: (payload) => payload.name("tool") === "read" ? fileOf(payload) : undefined,
  }),
  checksInput: true,
  installer: async () => (await import("./install/installer.ts")).INSTALLER,
} satisfies Host;

function callOf(payload: Payload): Call {
  const [tool, text, file] = [payload.name("tool"), payload.text("input.command"), fileOf(payload)];
  if (text && tool === "bash") return { command: { text, shell: "posix" } };
  if (text && tool === "powershell") return { command: { text, shell: "powershell" } };
  if (file && tool === "write") return { edits: [{ file, text: payload.text("input.content") }] };
  if (!file || tool !== "edit") return {};
  const edits = conform(payload.json("input.edits"), [{ oldText: "", newText: "" }]);
  return { edits: edits.map(({ oldText, newText }) => ({ file, text: newText, replaced: oldText })) };
}

/** As Pi reads it. */
function fileOf(payload: Payload): string | undefined {
  return payload.name("input.path")?.replace(/^@/, "").replace(/^~(?=\/)/, () => homeFolder() ?? "~");
}
