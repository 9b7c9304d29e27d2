// Bundles the source into dist/, with a launcher that runs it on the Deno that built it.
import { join } from "pathe";
import CONFIG from "../deno.json" with { type: "json" };
import pageAssets from "../src/features/page/assets.ts";
import { DEFAULT_HOST, HOSTS } from "../src/hosts/registry.ts";
import WORD_LISTS from "../src/language/word_lists.ts";
import { asciiJson } from "../src/util/json.ts";
import { launcher } from "../src/util/launcher.ts";
import { digest, unicodeEscape } from "../src/util/text.ts";
import { Emitter } from "./emitter.ts";
import { DIST, ROOT, run } from "./shared.ts";

/** What only `setup`, `doctor` and `import` load of a host, and what only the server does. */
const FOR_COMMANDS = ["./install/installer.ts", "./earlier_transcripts.ts"];
const FOR_THE_SERVER = ["./server_extension.ts"];
const FOR_A_CLEAR = ["./terminals.ts"];
const FOR_HOOKS = [...FOR_COMMANDS, ...FOR_THE_SERVER];

/** Each is one file, since every further file costs a start-up time of its own. */
interface Bundle {
  source: string;
  /** The other bundles that it imports, by their specifiers. `*` stands for a host's name. */
  loads?: Record<string, string>;
  /** The imports that it never reaches. */
  omits?: string[];
  /** The one host that it has whole. */
  host?: string;
}

const BUNDLES: Record<string, Bundle> = {
  main: {
    source: "src/main.ts",
    loads: {
      "./entries/status.ts": "status",
      "./entries/start.ts": "start-*",
      "./entries/turn.ts": "turn-*",
      "./entries/gate.ts": "gate",
      "./entries/server.ts": "server",
      "./entries/cli.ts": "cli",
    },
  },
  status: fromStored("status", DEFAULT_HOST.name),
  gate: { source: "src/entries/gate.ts", loads: { "./guard.ts": "guard-*" } },
  server: {
    source: "src/entries/server.ts",
    loads: { "../mcp/server.ts": "tools" },
    omits: [...FOR_HOOKS, ...FOR_A_CLEAR],
  },
  tools: { source: "src/mcp/server.ts", omits: FOR_COMMANDS },
  cli: { source: "src/entries/cli.ts", omits: FOR_THE_SERVER },
  ascii: { source: "scripts/any_ascii.ts" },
  shell: { source: "src/shell/parse.ts" },
};
const HOST_NAMES = HOSTS.map(({ name }) => name);
for (const host of HOST_NAMES) {
  for (const entry of ["start", "turn", "guard"]) BUNDLES[`${entry}-${host}`] = fromStored(entry, host);
  BUNDLES[`hook-${host}`] = { source: "src/entries/hook.ts", omits: FOR_HOOKS, host };
}

await Deno.remove(DIST, { recursive: true }).catch((error) => {
  if (!(error instanceof Deno.errors.NotFound)) throw error;
});
// The first goes alone, since it may have to fetch the bundler.
const [first, ...rest] = Object.keys(BUNDLES);
const files = new Map([[first!, await bundled(first!)]]);
while (rest.length) {
  const some = rest.splice(0, navigator.hardwareConcurrency);
  for (const [i, code] of (await Promise.all(some.map(bundled))).entries()) files.set(some[i]!, code);
}

// A compiled executable has neither the page's sources nor a bundler.
patch("the page's script and style", /import ([\w$]+) from"\.\/assets\.ts";/g, (_, name) => {
  return `var ${name}=()=>(${asciiJson(pageAssets())});`;
});

// A server that is running may load a bundle after an upgrade, so each has the build in its name. So has each cache.
const build = digest([...files.values(), ...Object.values(WORD_LISTS)].join());
const fileOf = (name: string): string => name === "main" ? "main.js" : `${name}-${build}.js`;
patch("the build's name", /"not-bundled"/g, () => `"${build}"`);

// A name that is no host's gets the default host's bundle, which ignores the hook.
patch(
  "a host's own bundles",
  /\b[\w$]+=>import\("(\.\/entries\/(?:start|turn)\.ts|\.\/guard\.ts)"\)/g,
  (name, specifier) => {
    const host = `\${${JSON.stringify(HOST_NAMES)}.includes(name)?name:"${DEFAULT_HOST.name}"}`;
    return `name=>import(String(\`./${fileOf(loadsOf(name)[specifier]!.replace("*", host))}\`))`;
  },
);

// At every start Deno reads each file that a literal `import()` names. A hook must not load Node's modules either.
patch("lazy imports", /\bimport\("(?!node:(?!sqlite))([^"]+)"\)/g, (name, specifier) => {
  const loaded = loadsOf(name)[specifier];
  return `import(String("${loaded ? `./${fileOf(loaded)}` : specifier}"))`;
});

// The Markdown parser's helpers import tables of HTML entities and URL codes, which none of the rules that we use needs.
patch("the parser's tables", /import(?:\{[\w$ ,]*\}from|\*as [\w$]+ from)?"(?:entities|mdurl)";/g, () => "");

// Loading Node's modules takes half of a command's time. Commander needs the first three only for subcommands that are
// programs of their own, the process only to print help or an error, and the rest to take colours out of help.
patch(
  "Commander's unused modules",
  /import ([\w$]+) from"node:(?:fs|path|child_process)";/g,
  (_, name) => `var ${name};`,
);
patch("Commander's process", /import ([\w$]+) from"node:process";/g, (_, name) => {
  return `var ${name}=new Proxy({},{get:(_,key)=>globalThis.process[key]});`;
});
patch("Commander's colours", /import\{stripVTControlCharacters as ([\w$]+)\}from"node:util";/g, (_, name) => {
  return `var ${name}=text=>text;`;
});
patch("Commander's events", /import\{EventEmitter as ([\w$]+)\}from"node:events";/g, (_, name) => {
  return `var ${name}=${Emitter};`;
});

// Working the lists out takes longer than a recall.
patch("the lists of words", /import ([\w$]+) from"\.\/word_lists\.ts";/g, (_, name) => {
  return `var ${name}=${asciiJson(WORD_LISTS)};`;
});

// One such character has V8 decode a whole bundle and keep it at twice the size. The minifier leaves them in patterns.
patch("characters beyond ASCII", /([^\0-\x7f])/g, (_, character) => unicodeEscape(character));

for (const [name, code] of files) await Deno.writeTextFile(join(DIST, fileOf(name)), code);
await Deno.writeTextFile(join(DIST, "threadmind"), launcher(Deno.execPath()), { mode: 0o755 });

function fromStored(entry: string, host: string): Bundle {
  const omits = [...FOR_HOOKS, ...FOR_A_CLEAR];
  return { source: `src/entries/${entry}.ts`, loads: { "./hook.ts": `hook-${host}` }, omits, host };
}

function loadsOf(name: string): Record<string, string> {
  return name === "ascii" ? {} : { "any-ascii": "ascii", "../shell/parse.ts": "shell", ...BUNDLES[name]!.loads };
}

async function bundled(name: string): Promise<string> {
  const { source, omits = [], host } = BUNDLES[name]!;
  const output = join(DIST, `${name}.js`);
  const patchedIn = ["./word_lists.ts", "./assets.ts"];
  const external = ["entities", "mdurl", ...patchedIn, ...Object.keys(loadsOf(name)), ...omits].map((each) =>
    `--external=${each}`
  );
  // For its own platform Deno adds an import of node:module, which more than doubles a hook's run time.
  const options = ["--quiet", "--minify", "--platform=browser", `--output=${output}`, ...external];
  if (host) options.push(`--import-map=${importMapFor(host)}`);
  await run(Deno.execPath(), ["bundle", ...options, join(ROOT, source)]);
  const code = await Deno.readTextFile(output);
  await Deno.remove(output);
  return code;
}

/** Leaves only the traits of the other hosts. */
function importMapFor(host: string): string {
  const urlOf = (path: string): string => import.meta.resolve(`../src/hosts/${path}`);
  const others = HOST_NAMES.filter((name) => name !== host);
  const swaps = others.map((name) => [urlOf(`${name}/host.ts`), urlOf(`${name}/traits.ts`)]);
  const imports = { ...CONFIG.imports, ...Object.fromEntries(swaps) };
  return `data:application/json,${encodeURIComponent(JSON.stringify({ imports }))}`;
}

/** Changes the minified output. An upgrade can change what that looks like, so matching nothing fails the build. */
function patch(what: string, pattern: RegExp, replacement: (bundle: string, group: string) => string): void {
  const matching = [...files].filter(([, code]) => code.search(pattern) >= 0);
  if (!matching.length) throw new Error(`The patch for ${what} matches nothing in the bundle.`);
  for (const [name, code] of matching) files.set(name, code.replace(pattern, (_, group) => replacement(name, group)));
}
