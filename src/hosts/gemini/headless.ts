import { ifPresent, textOf } from "../../util/files.ts";

/** Nothing that a hook is told says whether a person is there, but the agent's command line and input do. */
export function wasStartedHeadless(pid: number | undefined): boolean {
  if (!pid || Deno.build.os === "windows") return false;
  const words = commandLineOf(pid).split(/[\s=\0]+/);
  if (!words.some((word) => /(?:^|\/)gemini(?:\.js|-cli\/.*)?$/.test(word))) return false;
  const flag = words.find((word) => ["-p", "--prompt", "-i", "--prompt-interactive"].includes(word));
  return flag
    ? flag === "-p" || flag === "--prompt"
    : !words.some((word) => /^--(?:\w+-)?acp$/.test(word)) && isPipedTo(pid);
}

function commandLineOf(pid: number): string {
  if (Deno.build.os === "linux") return textOf(`/proc/${pid}/cmdline`) ?? "";
  const ps = new Deno.Command("ps", { args: ["-ww", "-o", "args=", "-p", String(pid)], stdin: "null" });
  return new TextDecoder().decode(ifPresent(() => ps.outputSync())?.stdout);
}

/** Only Linux tells. */
function isPipedTo(pid: number): boolean {
  const input = ifPresent(() => Deno.readLinkSync(`/proc/${pid}/fd/0`));
  return input !== undefined && !/^\/dev\/(?:pts|tty|console)/.test(input);
}
