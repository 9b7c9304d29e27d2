import assert from "node:assert/strict";
import { dirname, join } from "pathe";
import { CALLER_FIELDS, HOOKS } from "../src/hosts/claude/hooks.ts";
import { DEFAULT_OPTIONS } from "../src/session/options.ts";
import { Folder, ROOT } from "./support/sandbox.ts";

const LAYERS = [
  "main.ts",
  "entries",
  "cli",
  "mcp",
  "hosts",
  "events",
  "features",
  "context",
  "checks",
  "workspace",
  "view",
  "session",
  "store",
  "git",
  "model",
  "shell",
  "markdown",
  "language",
  "util",
];
const root = new Folder({}, ROOT);
const sources = root.files("src").filter((file) => !file.endsWith("_test.ts"));
const layerOf = (file) => LAYERS.indexOf(file.split("/")[1]);

function importsOf(file, pattern = /(?:\bfrom |\bimport ?\(?)"([^"]+)"/g) {
  return [...root.read(file).matchAll(pattern)].map(([, name]) => name[0] === "." ? join(dirname(file), name) : name);
}

Deno.test("imports point down the layers only", () => {
  const upward = sources.flatMap((file) =>
    importsOf(file).filter((to) => to.startsWith("src/") && layerOf(to) < layerOf(file)).map((to) => `${file} → ${to}`)
  );
  assert.deepEqual(upward, []);
  assert.deepEqual(sources.filter((file) => layerOf(file) < 0), []);
});

/** The nodes of a graph from which it leads back to them. */
function inCircles(edges) {
  const next = Map.groupBy(edges, ([from]) => from);
  const reaches = (start) => {
    const reached = new Set(next.get(start).map(([, to]) => to));
    for (const node of reached) for (const [, to] of next.get(node) ?? []) reached.add(to);
    return reached;
  };
  return [...next.keys()].filter((node) => reaches(node).has(node));
}

const imports = sources.flatMap((file) => importsOf(file).map((to) => [file, to]));

Deno.test("no file is in a circle of imports, of types and on demand included", () => {
  assert.deepEqual(inCircles([["a", "b"], ["b", "a"], ["b", "c"]]), ["a", "b"]);
  assert.deepEqual(inCircles(imports), []);
});

Deno.test("no feature is in a circle of features", () => {
  const featureOf = (file) => /^src\/features\/(\w+)\//.exec(file)?.[1];
  assert.deepEqual(
    inCircles(imports.map((pair) => pair.map(featureOf)).filter(([from, to]) => from && to && from !== to)),
    [],
  );
});

Deno.test("only the registry imports a host, and only Claude Code's host imports the plugin", () => {
  const hostOf = (file) =>
    /^src\/hosts\/(?!install\/)(\w+)\//.exec(file)?.[1] ?? (file.startsWith("plugin/") ? "claude" : undefined);
  const crossings = sources.flatMap((file) =>
    importsOf(file).filter((to) => hostOf(to) && hostOf(to) !== hostOf(file)).map((to) => `${file} → ${to}`)
  );
  assert.deepEqual(crossings.filter((crossing) => !crossing.startsWith("src/hosts/registry.ts")), [
    "src/hosts/brief.ts → plugin/hooks/brief.ts",
    "src/util/version.ts → plugin/.claude-plugin/plugin.json",
  ]);
});

Deno.test("nothing outside its folder knows a field, variable, limit or slash command of Claude Code's", () => {
  const fields = HOOKS.flatMap(({ event, fields }) => [event, ...fields.flatMap((path) => path.split("."))]);
  const names = [...fields, ...CALLER_FIELDS].filter((name) => /_|[a-z][A-Z]/.test(name) && !(name in DEFAULT_OPTIONS));
  const others = [
    "CLAUDE_",
    "claudecode",
    "anthropic",
    "hookSpecificOutput",
    "systemMessage",
    "/thread-mind:",
    "33_000",
  ];
  const known = new RegExp([...names.map((name) => `\\b${name}\\b`), ...others, "unitBudget\\(10_000"].join("|"));
  assert.match(root.read("src/hosts/claude/decode.ts"), known);
  // The other hosts copied its hooks' output, and get as much context.
  const core = sources.filter((file) =>
    !/^src\/hosts\/(?:\w+\/|encode\.ts|usual\.ts)/.test(file) && file.endsWith(".ts")
  );
  assert.deepEqual(core.flatMap((file) => known.exec(root.read(file))?.map((name) => `${file}: ${name}`) ?? []), []);
});

Deno.test("the clock is chosen by the ways in, and read elsewhere only for the log of failures and for files' ages", () => {
  // The scripts run inside an agent.
  const own = sources.filter((file) => !file.endsWith(".js"));
  assert.deepEqual(own.filter((file) => /Date\.now|new Date\(\)/.test(root.read(file))), [
    "src/hosts/base_caller.ts",
    "src/store/failures.ts",
    "src/store/stamp.ts",
  ]);
});

Deno.test("the memory model touches no file, clock or environment", () => {
  const pure = sources.filter((file) =>
    /^src\/(?:model|shell|markdown|language)\/|^src\/session\/(?:meter|reminders)\.ts/.test(file)
  );
  assert.deepEqual(pure.filter((file) => /\bDeno\.|Date\.now|new Date\(\)|random/.test(root.read(file))), []);
});
