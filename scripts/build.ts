// Bundles the source into dist/, with a launcher that runs it on the Deno that built it.
import { join } from "pathe";
import pageAssets from "../src/features/page/assets.ts";
import WORD_LISTS from "../src/language/word_lists.ts";
import { asciiJson } from "../src/util/json.ts";
import { digest } from "../src/util/text.ts";
import { DIST, launcher, ROOT, run } from "./shared.ts";

/** What only `setup`, `doctor` and `import` load of a host, and what only the server does. */
const FOR_COMMANDS = ["./install/installer.ts", "./earlier_transcripts.ts"];
const FOR_THE_SERVER = ["./server_extension.ts"];
const FOR_A_CLEAR = ["./terminals.ts"];
const FROM_STORED = { loads: { "./hook.ts": "hook" }, omits: [...FOR_COMMANDS, ...FOR_THE_SERVER, ...FOR_A_CLEAR] };

/**
 * Each is one file, since every further file costs a start-up time of its own. `loads` names the other bundles that it
 * imports, by their specifiers, and `omits` the imports that it never reaches.
 */
const BUNDLES: Record<string, { source: string; loads?: Record<string, string>; omits?: string[] }> = {
  main: {
    source: "src/main.ts",
    loads: Object.fromEntries(
      ["status", "start", "turn", "gate", "server", "cli"].map((name) => [`./entries/${name}.ts`, name]),
    ),
  },
  status: { source: "src/entries/status.ts", ...FROM_STORED },
  start: { source: "src/entries/start.ts", ...FROM_STORED },
  turn: { source: "src/entries/turn.ts", ...FROM_STORED },
  gate: { source: "src/entries/gate.ts", loads: { "./guard.ts": "guard" } },
  guard: { source: "src/entries/guard.ts", ...FROM_STORED },
  hook: { source: "src/entries/hook.ts", omits: [...FOR_COMMANDS, ...FOR_THE_SERVER] },
  server: {
    source: "src/entries/server.ts",
    loads: { "../mcp/server.ts": "tools" },
    omits: FROM_STORED.omits,
  },
  tools: { source: "src/mcp/server.ts", omits: FOR_COMMANDS },
  cli: { source: "src/entries/cli.ts", omits: FOR_THE_SERVER },
  ascii: { source: "scripts/any_ascii.ts" },
  shell: { source: "src/shell/parse.ts" },
};

await Deno.remove(DIST, { recursive: true }).catch((error) => {
  if (!(error instanceof Deno.errors.NotFound)) throw error;
});
const files = new Map<string, string>();
for (const name of Object.keys(BUNDLES)) files.set(name, await bundled(name));

// A compiled executable has neither the page's sources nor a bundler.
patch("the page's script and style", /import ([\w$]+) from"\.\/assets\.ts";/g, (_, name) => {
  return `var ${name}=()=>(${asciiJson(pageAssets())});`;
});

// A server that is running may load a bundle after an upgrade, so each has the build in its name. So has each cache.
const build = digest([...files.values(), ...Object.values(WORD_LISTS)].join());
const fileOf = (name: string): string => name === "main" ? "main.js" : `${name}-${build}.js`;
patch("the build's name", /"not-bundled"/g, () => `"${build}"`);

// At every start Deno reads each file that a literal `import()` names. A hook must not load Node's modules either.
patch("lazy imports", /\bimport\("(?!node:(?!sqlite))([^"]+)"\)/g, (name, specifier) => {
  const loaded = loadsOf(name)[specifier];
  return `import(String("${loaded ? `./${fileOf(loaded)}` : specifier}"))`;
});

// The Markdown parser's helpers import tables of HTML entities and URL codes, which none of the rules that we use needs.
patch("the parser's tables", /import(?:\{[\w$ ,]*\}from|\*as [\w$]+ from)?"(?:entities|mdurl)";/g, () => "");

// Working the lists out takes longer than a recall.
patch("the lists of words", /import ([\w$]+) from"\.\/word_lists\.ts";/g, (_, name) => {
  return `var ${name}=${asciiJson(WORD_LISTS)};`;
});

for (const [name, code] of files) await Deno.writeTextFile(join(DIST, fileOf(name)), code);
await Deno.writeTextFile(join(DIST, "threadmind"), launcher(Deno.execPath()), { mode: 0o755 });

function loadsOf(name: string): Record<string, string> {
  return name === "ascii" ? {} : { "any-ascii": "ascii", "../shell/parse.ts": "shell", ...BUNDLES[name]!.loads };
}

async function bundled(name: string): Promise<string> {
  const { source, omits = [] } = BUNDLES[name]!;
  const output = join(DIST, `${name}.js`);
  const patchedIn = ["./word_lists.ts", "./assets.ts"];
  const external = ["entities", "mdurl", ...patchedIn, ...Object.keys(loadsOf(name)), ...omits].map((each) =>
    `--external=${each}`
  );
  // For its own platform Deno adds an import of node:module, which more than doubles a hook's run time.
  const options = ["--quiet", "--minify", "--platform=browser", `--output=${output}`, ...external];
  await run(Deno.execPath(), ["bundle", ...options, join(ROOT, source)]);
  const code = await Deno.readTextFile(output);
  await Deno.remove(output);
  return code;
}

/** Changes the minified output. An upgrade can change what that looks like, so matching nothing fails the build. */
function patch(what: string, pattern: RegExp, replacement: (bundle: string, group: string) => string): void {
  const matching = [...files].filter(([, code]) => code.search(pattern) >= 0);
  if (!matching.length) throw new Error(`The patch for ${what} matches nothing in the bundle.`);
  for (const [name, code] of matching) files.set(name, code.replace(pattern, (_, group) => replacement(name, group)));
}
