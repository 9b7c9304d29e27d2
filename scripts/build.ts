// Bundles the source into dist/, with a launcher that runs it on the Deno that built it.
import { join } from "pathe";
import { chunks, DIST, launcher, ROOT, run } from "./shared.ts";

await Deno.remove(DIST, { recursive: true }).catch((error) => {
  if (!(error instanceof Deno.errors.NotFound)) throw error;
});
// For its own platform Deno puts an import of node:module in every chunk, which more than doubles a hook's run time.
const options = ["--quiet", "--minify", "--code-splitting", "--platform=browser", `--outdir=${DIST}`];
await run(Deno.execPath(), ["bundle", ...options, join(ROOT, "src/main.ts")]);
// At every start Deno reads each file that a literal `import()` names: a megabyte, of which a hook needs none.
for (const path of ["main.js", ...chunks()].map((name) => join(DIST, name))) {
  const code = (await Deno.readTextFile(path)).replace(/\bimport\(("\.\/[\w-]+\.js")\)/g, "import(String($1))");
  // The secret rules use Node's path module only to name a key file, and we give them text. Loading it costs 6 MB.
  await Deno.writeTextFile(
    path,
    path.includes("/secret_rules-") ? code.replace(/import (\w+) from"node:path";/, "var $1={basename:String};") : code,
  );
}
await Deno.writeTextFile(join(DIST, "threadmind"), launcher(Deno.execPath()), { mode: 0o755 });
