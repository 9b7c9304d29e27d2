// Start-up is the product's speed: the subcommands that run on every turn import nothing that they don't need.
const [command, ...rest] = Deno.args;
const wantsHelp = rest.includes("--help") || rest.includes("-h");

if (command === "hook" && !wantsHelp) {
  await (await import("./claude/hook_command.ts")).hookCommand(rest[0]);
} else if (command === "status-line" && !rest.length) {
  await (await import("./claude/hook_command.ts")).statusLineCommand();
} else if (command === "mcp" ? !rest.length : command === undefined && !Deno.stdin.isTerminal()) {
  await (await import("./mcp/server.ts")).serve();
} else {
  await (await import("./cli/program.ts")).run(Deno.args);
}
