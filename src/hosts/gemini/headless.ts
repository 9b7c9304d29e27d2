import { argumentsOf, isPipedTo } from "../agent_process.ts";

/** Nothing that a hook is told says whether a person is there, but the agent's command line and input do. */
export function wasStartedHeadless(pid: number | undefined): boolean {
  const words = argumentsOf(pid);
  if (!words.some((word) => /(?:^|\/)gemini(?:\.js|-cli\/.*)?$/.test(word))) return false;
  const flag = words.find((word) => ["-p", "--prompt", "-i", "--prompt-interactive"].includes(word));
  return flag
    ? flag === "-p" || flag === "--prompt"
    : !words.some((word) => /^--(?:\w+-)?acp$/.test(word)) && isPipedTo(pid);
}
