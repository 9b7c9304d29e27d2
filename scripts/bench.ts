// The measurements in the docs: all, or the parts named in the arguments. It runs with loopback as its only network.
import { join } from "pathe";
import { withSandbox } from "../tests/support/sandbox.ts";
import { fixedCost, survival } from "./bench/delivery.ts";
import { memory } from "./bench/memory.ts";
import { merges } from "./bench/merges.ts";
import { scale } from "./bench/scale.ts";
import { PEER, processes, server } from "./bench/speed.ts";
import { fetchClaudeCode, isolated } from "./claude_code.ts";
import { CACHE, fetchPackage, run } from "./shared.ts";

const PARTS = { processes, server, scale, memory, cost: fixedCost, survival, merges };
const wanted = Deno.args.length ? Deno.args : Object.keys(PARTS);
if (!wanted.every((name) => Object.hasOwn(PARTS, name))) {
  console.error(`The parts are: ${Object.keys(PARTS).join(", ")}.`);
  Deno.exit(2);
}

if (Deno.env.has("BENCH_PEER")) {
  console.log(`Deno ${Deno.version.deno} on ${Deno.build.target}, ${navigator.hardwareConcurrency} cores`);
  for (const name of wanted) {
    console.log(`\n${name}`);
    await withSandbox(PARTS[name as keyof typeof PARTS]);
  }
} else {
  const peer = await fetchPackage(PEER.name, PEER.version, join(CACHE, `${PEER.name}-${PEER.version}`));
  const env = { CLAUDE_BIN: await fetchClaudeCode(), BENCH_PEER: peer };
  await run(...isolated([Deno.execPath(), "run", "-A", "--cached-only", import.meta.filename!, ...wanted]), { env });
}
