// What the system tells of an agent's process, for one whose hooks are told nothing of it.
import { variable } from "../util/environment.ts";
import { ifPresent, textOf } from "../util/files.ts";

/** Set by a shell that stays between the agent and a hook. */
export const AGENT_PID = "THREADMIND_AGENT_PID";

export function agentPid(): number {
  return Number(variable(AGENT_PID)) || Deno.ppid;
}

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
