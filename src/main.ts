// Start-up is the product's speed, so this only picks an entry. Each is a bundle of its own, with no more than it needs.
const [command, ...rest] = Deno.args;
const words = rest.flatMap((word) => word.split("="));
const flag = words.indexOf("--host");
const [, host] = flag < 0 ? [] : words.splice(flag, 2);
const wantsHelp = words.includes("--help") || words.includes("-h");
const isServer = command === "mcp" ? !words.length && (flag < 0 || host) : !command && !Deno.stdin.isTerminal();

if (command === "hook" && words[0] === "session-start" && !wantsHelp) {
  await (await import("./entries/start.ts")).startCommand(words[0], host);
} else if (command === "hook" && words[0] === "before-tool" && !wantsHelp) {
  await (await import("./entries/gate.ts")).gateCommand(words[0], host);
} else if (command === "hook" && !wantsHelp) {
  await (await import("./entries/turn.ts")).turnCommand(words[0], host);
} else if (command === "status-line" && !rest.length) {
  await (await import("./entries/status.ts")).statusLineCommand();
} else {
  // The server returns only if it doesn't know the host, which is for the command line to report.
  if (isServer) await (await import("./entries/server.ts")).serve(host);
  await (await import("./entries/cli.ts")).run(Deno.args);
}

export {};
