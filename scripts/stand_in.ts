// Proves the single-executable shape where Deno's runtime can't be downloaded: Deno 1.41 (the argument) can be its own
// base. It compiles the same bundle, and the black-box tests and the main real-host test run on the result. Never shipped.
import { join } from "pathe";
import { V8_FLAGS } from "../src/util/launcher.ts";
import { CACHE, DIST, includeChunks, ROOT, run } from "./shared.ts";

const old = Deno.args[0]!;
const output = join(CACHE, "stand-in/threadmind");
const options = [
  "--quiet",
  "-A",
  "--unstable-fs",
  "--unstable-ffi",
  "--no-check",
  "--no-config",
  "--no-lock",
  V8_FLAGS,
  ...includeChunks(),
];
await run(old, ["compile", ...options, "--output", output, join(ROOT, "scripts/stand_in_entry.js")], {
  cwd: DIST,
  env: { DENORT_BIN: old, DENO_DIR: join(CACHE, "deno-1.41"), DENO_NO_UPDATE_CHECK: "1" },
});
const tests = ["tests/black_box", ...["memory", "setup", "setup_others"].map((name) => `tests/agents/${name}_test.ts`)];
await run(Deno.execPath(), ["run", "-A", "scripts/test.ts", ...Deno.args.length > 1 ? Deno.args.slice(1) : tests], {
  env: { THREADMIND_BIN: output, IS_STAND_IN: "1" },
});
