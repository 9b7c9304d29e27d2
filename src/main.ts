// Start-up is the product's speed: the subcommands that run on every turn are loaded at once, and nothing else with them.
import { hookCommand, statusLineCommand } from "./cli/hook.ts";

const [command, ...rest] = Deno.args;
const wantsHelp = rest.includes("--help") || rest.includes("-h");

if (command === "hook" && !wantsHelp) {
  const words = rest.flatMap((word) => word.split("="));
  const flag = words.indexOf("--host");
  const [, host] = flag < 0 ? [] : words.splice(flag, 2);
  await hookCommand(words[0], host);
} else if (command === "status-line" && !rest.length) {
  await statusLineCommand();
} else if (command === "mcp" ? !rest.length : command === undefined && !Deno.stdin.isTerminal()) {
  await (await import("./mcp/server.ts")).serve();
} else {
  await (await import("./cli/program.ts")).run(Deno.args);
}
