import { ifPresent } from "../../util/files.ts";

/** Nothing that a start is told says whether a person is there, but the agent's command line does. */
export function wasStartedHeadless(pid: number | undefined): boolean {
  if (!pid || Deno.build.os === "windows") return false;
  const ps = new Deno.Command("ps", { args: ["-ww", "-o", "args=", "-p", String(pid)], stdin: "null" });
  const words = new TextDecoder().decode(ifPresent(() => ps.outputSync())?.stdout).split(/[\s=]+/);
  const flag = words.find((word) => ["-p", "--prompt", "-i", "--prompt-interactive"].includes(word));
  return words.some((word) => word.includes("gemini")) && (flag === "-p" || flag === "--prompt");
}
