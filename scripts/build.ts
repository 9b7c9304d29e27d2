// Bundles the source into dist/, with a launcher that runs it on the Deno that built it.
import { join } from "pathe";
import { chunks, DIST, launcher, ROOT, run } from "./shared.ts";

await Deno.remove(DIST, { recursive: true }).catch((error) => {
  if (!(error instanceof Deno.errors.NotFound)) throw error;
});
// For its own platform Deno puts an import of node:module in every chunk, which more than doubles a hook's run time.
const options = [
  "--quiet",
  "--minify",
  "--code-splitting",
  "--platform=browser",
  `--outdir=${DIST}`,
  "--external=entities",
  "--external=mdurl",
];
await run(Deno.execPath(), ["bundle", ...options, join(ROOT, "src/main.ts")]);
const files = new Map(["main.js", ...chunks()].map((name) => [name, Deno.readTextFileSync(join(DIST, name))]));

// At every start Deno reads each file that a literal `import()` names: a megabyte, of which a hook needs none.
patch("lazy imports", /\bimport\(("\.\/[\w-]+\.js")\)/g, "import(String($1))");

// The Markdown parser's helpers import tables of HTML entities and URL codes, which no block rule uses.
patch("the parser's tables", /import(?:\{[\w$ ,]*\}from|\*as [\w$]+ from)?"(?:entities|mdurl)";/g, "");

// V8 interns every string of an array literal as it loads, which for the lists of words takes longer than a search.
patch("the lists of words", /\[(?:"[^"\n]{0,80}",){60,}"[^"\n]*"\]/g, (list) => {
  return `"${list.slice(2, -2).replaceAll('","', "\\n")}".split("\\n")`;
});

for (const [name, code] of files) await Deno.writeTextFile(join(DIST, name), code);
await Deno.writeTextFile(join(DIST, "threadmind"), launcher(Deno.execPath()), { mode: 0o755 });

/** Changes the minified output. An upgrade can change what that looks like, so matching nothing fails the build. */
function patch(
  what: string,
  pattern: RegExp,
  replacement: string | ((found: string) => string),
  filePrefix = "",
): void {
  const matching = [...files].filter(([name, code]) => name.startsWith(filePrefix) && code.search(pattern) >= 0);
  if (!matching.length) throw new Error(`The patch for ${what} matches nothing in the bundle.`);
  for (const [name, code] of matching) files.set(name, code.replace(pattern, replacement));
}
