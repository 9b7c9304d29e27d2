import { Option } from "commander";
import { digestOf, writeDigest } from "../features/digest/digest.ts";
import { requireStore } from "../workspace/access.ts";
import { command, print, terminalCaller } from "./terminal.ts";

export const digest = command(
  "digest",
  "Write .threadmind/MEMORY.md: what holds on the trunk, for those without ThreadMind",
  "digest --agents-md",
  "digest --stdout",
)
  .option("--as-trunk", "write it on this branch, which is to be merged for that")
  .option("--agents-md", "add a few lines to AGENTS.md that send an agent there")
  .addOption(new Option("--stdout", "only print it").conflicts("agentsMd"))
  .action((options: { asTrunk?: boolean; agentsMd?: boolean; stdout?: boolean }) => {
    const caller = terminalCaller();
    print(options.stdout ? digestOf(requireStore(caller), caller.clock()).trimEnd() : writeDigest(caller, options));
  });
