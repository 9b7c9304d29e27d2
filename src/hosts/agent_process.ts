// What the system tells of an agent's process, for one whose hooks aren't told whether a person is there.
import { ifPresent, textOf } from "../util/files.ts";

/** The words of its command line. None on Windows. */
export function argumentsOf(pid: number | undefined): string[] {
  return pid && Deno.build.os !== "windows" ? commandLineOf(pid).split(/[\s=\0]+/) : [];
}

function commandLineOf(pid: number): string {
  if (Deno.build.os === "linux") return textOf(`/proc/${pid}/cmdline`) ?? "";
  const ps = new Deno.Command("ps", { args: ["-ww", "-o", "args=", "-p", String(pid)], stdin: "null" });
  return new TextDecoder().decode(ifPresent(() => ps.outputSync())?.stdout);
}

/** Only Linux tells. */
export function isPipedTo(pid: number | undefined): boolean {
  const input = ifPresent(() => Deno.readLinkSync(`/proc/${pid}/fd/0`));
  return input !== undefined && !/^\/dev\/(?:pts|tty|console)/.test(input);
}
