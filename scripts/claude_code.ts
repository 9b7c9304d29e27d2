import { join } from "pathe";
import { CACHE, fetchPackage } from "./shared.ts";

export const CLAUDE_VERSION = "2.1.358";

/** The pinned Claude Code for this platform, fetched with npm on first use. */
export async function fetchClaudeCode(): Promise<string> {
  const isWindows = Deno.build.os === "windows";
  const platform = `${isWindows ? "win32" : Deno.build.os}-${Deno.build.arch === "aarch64" ? "arm64" : "x64"}`;
  const name = `@anthropic-ai/claude-code-${platform}`;
  const folder = await fetchPackage(name, CLAUDE_VERSION, join(CACHE, `claude-code-${CLAUDE_VERSION}`));
  return join(folder, isWindows ? "claude.exe" : "claude");
}

/** A command line that has loopback as its only network, where the system lets us arrange that. */
export function isolated(command: string[]): [string, string[]] {
  const script = ["sh", "-c", 'ip link set lo up && exec "$@"', "isolated"];
  for (const flags of Deno.build.os === "linux" ? ["-n", "-rn"] : []) {
    const probe = new Deno.Command("sh", { args: ["-c", `unshare ${flags} ip link set lo up`], stderr: "null" });
    if (probe.outputSync().success) return ["unshare", [flags, ...script, ...command]];
  }
  console.warn("No network namespace is available: Claude Code is kept local by its settings alone.");
  return [command[0]!, command.slice(1)];
}
