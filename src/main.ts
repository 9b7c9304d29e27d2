// Start-up is the product's speed, so this only picks an entry. Each is a bundle of its own, with no more than it needs.
import { type Input, readPayload } from "./util/stdio.ts";

const [command, ...rest] = Deno.args;
const words = rest.flatMap((word) => word.split("="));
const flag = words.indexOf("--host");
const [, host] = flag < 0 ? [] : words.splice(flag, 2);
const wantsHelp = words.includes("--help") || words.includes("-h");
const isServer = command === "mcp" ? !words.length && (flag < 0 || host) : !command && !Deno.stdin.isTerminal();

interface HookEntry {
  run(input: Input, hook?: string, hostName?: string): Promise<never>;
}

if (command === "hook" && words[0] === "session-start" && !wantsHelp) {
  await runHook((_host) => import("./entries/start.ts"));
} else if (command === "hook" && words[0] === "before-tool" && !wantsHelp) {
  await runHook(() => import("./entries/gate.ts"));
} else if (command === "hook" && !wantsHelp) {
  await runHook((_host) => import("./entries/turn.ts"));
} else if (command === "status-line" && !rest.length) {
  await runHook(() => import("./entries/status.ts"));
} else {
  // The server returns only if it doesn't know the host, which is for the command line to report.
  if (isServer) await (await import("./entries/server.ts")).serve(host);
  await (await import("./entries/cli.ts")).run(Deno.args);
}

/** Where `load` takes the host's name, the build has it pick that host's bundle. */
async function runHook(load: (hostName?: string) => Promise<HookEntry>): Promise<never> {
  // A missing file is an everyday error here, and collecting its stack takes longer than reading one.
  (Error as { stackTraceLimit?: number }).stackTraceLimit = 0;
  // It is read while the entry loads, and that reports any fault in it.
  const input = readPayload();
  input.catch(() => {});
  return (await load(host)).run(input, words[0], host);
}
