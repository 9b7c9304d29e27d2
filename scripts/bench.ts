// The measurements in the docs: all, or the parts named in the arguments, with the files and folders among them as real data.
// It runs with loopback as its only network.
import { join, resolve } from "pathe";
import { withSandbox } from "../tests/support/sandbox.ts";
import { checks } from "./bench/checks.ts";
import { fixedCost, survival } from "./bench/delivery.ts";
import { expiry, history } from "./bench/history.ts";
import { branches, carryingOn, landing } from "./bench/landing.ts";
import { memory } from "./bench/memory.ts";
import { merges } from "./bench/merges.ts";
import { neighbours } from "./bench/neighbours.ts";
import { outdated } from "./bench/outdated.ts";
import { recall } from "./bench/recall.ts";
import { recallSpeed } from "./bench/recall_speed.ts";
import { review } from "./bench/review.ts";
import { scale } from "./bench/scale.ts";
import { PEER, processes, server } from "./bench/speed.ts";
import { view } from "./bench/view.ts";
import { fetchClaudeCode, isolated } from "./claude_code.ts";
import { CACHE, fetchPackage, run } from "./shared.ts";

const PARTS = {
  processes,
  server,
  neighbours,
  recall,
  "recall-speed": recallSpeed,
  outdated,
  checks,
  landing,
  branches,
  "carrying-on": carryingOn,
  scale,
  memory,
  cost: fixedCost,
  survival,
  merges,
  history,
  expiry,
  review,
  view,
};
const { files = [], names: wanted = Object.keys(PARTS) } = Object.groupBy(
  Deno.args,
  (arg) => /[./]/.test(arg) ? "files" : "names",
);
if (!wanted.every((name) => Object.hasOwn(PARTS, name))) {
  console.error(`The parts are: ${Object.keys(PARTS).join(", ")}.`);
  Deno.exit(2);
}

if (Deno.env.has("BENCH_PEER")) {
  console.log(`Deno ${Deno.version.deno} on ${Deno.build.target}, ${navigator.hardwareConcurrency} cores`);
  // An installed copy has its server's code compiled already.
  await withSandbox(async (repo) => await (await repo.server()).client.ping());
  for (const name of wanted) {
    console.log(`\n${name}`);
    await withSandbox(PARTS[name as keyof typeof PARTS]);
  }
} else {
  const peer = await fetchPackage(PEER.name, PEER.version, join(CACHE, `${PEER.name}-${PEER.version}`));
  const env = {
    CLAUDE_BIN: await fetchClaudeCode(),
    BENCH_PEER: peer,
    BENCH_PATHS: JSON.stringify(files.map((file) => resolve(Deno.env.get("INIT_CWD") ?? ".", file))),
  };
  await run(...isolated([Deno.execPath(), "run", "-A", "--cached-only", import.meta.filename!, ...wanted]), { env });
}
