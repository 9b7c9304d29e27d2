import assert from "node:assert/strict";
import { dirname, join } from "pathe";
import { CALLER_FIELDS, HOOKS } from "../src/hosts/claude/hooks.ts";
import { DEFAULT_OPTIONS } from "../src/session/options.ts";
import { Folder, ROOT } from "./support/sandbox.ts";

const LAYERS = [
  "main.ts",
  "cli",
  "mcp",
  "hosts",
  "events",
  "features",
  "context",
  "view",
  "workspace",
  "session",
  "store",
  "git",
  "model",
  "markdown",
  "language",
  "util",
];
const root = new Folder({}, ROOT);
const sources = root.files("src").filter((file) => !file.endsWith("_test.ts"));
const layerOf = (file) => LAYERS.indexOf(file.split("/")[1]);

function importsOf(file, pattern = /(?:from|import\()\s*"([^"]+)"/g) {
  return [...root.read(file).matchAll(pattern)].map(([, name]) => name[0] === "." ? join(dirname(file), name) : name);
}

Deno.test("imports point down the layers only", () => {
  const upward = sources.flatMap((file) =>
    importsOf(file).filter((to) => to.startsWith("src/") && layerOf(to) < layerOf(file)).map((to) => `${file} → ${to}`)
  );
  assert.deepEqual(upward, []);
  assert.deepEqual(sources.filter((file) => layerOf(file) < 0), []);
});

Deno.test("no file is in a circle of imports", () => {
  const valueImports = /^(?:import|export) (?!type )[^;]*?from "([^"]+)"/gm;
  const graph = new Map(sources.map((file) => [file, importsOf(file, valueImports)]));
  const reaches = (start) => {
    const reached = new Set(graph.get(start));
    for (const file of reached) for (const next of graph.get(file) ?? []) reached.add(next);
    return reached;
  };
  assert.deepEqual(sources.filter((file) => reaches(file).has(file)), []);
});

Deno.test("only the registry imports a host, and only Claude Code's host imports the plugin", () => {
  const hostOf = (file) =>
    /^src\/hosts\/(?!install\/)(\w+)\//.exec(file)?.[1] ?? (file.startsWith("plugin/") ? "claude" : undefined);
  const crossings = sources.flatMap((file) =>
    importsOf(file).filter((to) => hostOf(to) && hostOf(to) !== hostOf(file)).map((to) => `${file} → ${to}`)
  );
  assert.deepEqual(crossings.filter((crossing) => !crossing.startsWith("src/hosts/registry.ts")), [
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
  const core = sources.filter((file) => !/^src\/hosts\/\w+\//.test(file));
  assert.deepEqual(core.flatMap((file) => known.exec(root.read(file))?.map((name) => `${file}: ${name}`) ?? []), []);
});

Deno.test("the clock is chosen by the ways in, and read elsewhere only for the log of failures", () => {
  assert.deepEqual(sources.filter((file) => /Date\.now|new Date\(\)/.test(root.read(file))), [
    "src/hosts/base_caller.ts",
    "src/store/failures.ts",
  ]);
});

Deno.test("the memory model touches no file, clock or environment", () => {
  const pure = sources.filter((file) =>
    /^src\/(?:model|markdown|language)\/|^src\/session\/(?:meter|reminders)\.ts/.test(file)
  );
  assert.deepEqual(pure.filter((file) => /\bDeno\.|Date\.now|new Date\(\)|random/.test(root.read(file))), []);
});

Deno.test("a hook starts with no package but those for paths and Markdown's blocks", () => {
  const loaded = new Set(["src/cli/hook.ts"]);
  for (const file of loaded) {
    if (/^(?:src|plugin)\/.*\.ts$/.test(file)) {
      for (const next of importsOf(file, /^import (?!type )[^;]*?from "([^"]+)"/gm)) loaded.add(next);
    }
  }
  assert.deepEqual([...loaded].filter((name) => !/^(?:src|plugin)\//.test(name)), [
    "pathe",
    "markdown-it/lib/parser_block.mjs",
  ]);
});
