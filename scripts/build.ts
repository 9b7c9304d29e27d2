// Bundles the source into dist/, with a launcher that runs it on the Deno that built it.
import { join } from "pathe";
import { DIST, launcher, ROOT, run } from "./shared.ts";

await Deno.remove(DIST, { recursive: true }).catch((error) => {
  if (!(error instanceof Deno.errors.NotFound)) throw error;
});
// For its own platform Deno puts an import of node:module in every chunk, which more than doubles a hook's run time.
const options = ["--quiet", "--minify", "--code-splitting", "--platform=browser", `--outdir=${DIST}`];
await run(Deno.execPath(), ["bundle", ...options, join(ROOT, "src/main.ts")]);
await Deno.writeTextFile(join(DIST, "threadmind"), launcher(Deno.execPath()), { mode: 0o755 });
