// Bundles the source into dist/, with a launcher that runs it on the Deno that built it.
import { join } from "pathe";
import { chunks, DIST, launcher, ROOT, run } from "./shared.ts";

await Deno.remove(DIST, { recursive: true }).catch((error) => {
  if (!(error instanceof Deno.errors.NotFound)) throw error;
});
// For its own platform Deno puts an import of node:module in every chunk, which more than doubles a hook's run time.
const options = ["--quiet", "--minify", "--code-splitting", "--platform=browser", `--outdir=${DIST}`];
await run(Deno.execPath(), ["bundle", ...options, join(ROOT, "src/main.ts")]);
for (const name of ["main.js", ...chunks()]) {
  const code = hideLazyImports(await Deno.readTextFile(join(DIST, name)));
  await Deno.writeTextFile(join(DIST, name), name.startsWith("secret_rules-") ? withoutNode(code) : code);
}
await Deno.writeTextFile(join(DIST, "threadmind"), launcher(Deno.execPath()), { mode: 0o755 });

/** At every start Deno reads each file that a literal `import()` names: a megabyte, of which a hook needs none. */
function hideLazyImports(code: string): string {
  return code.replace(/\bimport\(("\.\/[\w-]+\.js")\)/g, "import(String($1))");
}

/**
 * The secret rules use Node's path module only to name a key file. Their logger looks for its settings in `process` and
 * `localStorage`, and their lodash for `process` on the global object. Merely naming those makes Deno load them.
 */
function withoutNode(code: string): string {
  return `var process,localStorage;${code}`
    .replace(/import (\w+) from"node:path";/, "var $1={basename:String};")
    .replace('typeof globalThis<"u"?globalThis:', "true?{}:");
}
