import assert from "node:assert/strict";
import { dirname, join } from "pathe";
import { Folder, ROOT } from "./support/sandbox.ts";

const LAYERS = [
  "main.ts",
  "cli",
  "mcp",
  "hosts",
  "events",
  "operations",
  "context",
  "workspace",
  "session",
  "store",
  "git",
  "memory",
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

Deno.test("the memory model touches no file, clock or environment", () => {
  const pure = sources.filter((file) => /^src\/memory\/|^src\/session\/(?:meter|reminders)\.ts/.test(file));
  assert.deepEqual(pure.filter((file) => /\bDeno\.|Date\.now|new Date\(\)|random/.test(root.read(file))), []);
});

Deno.test("a hook starts with no package but the path library", () => {
  const loaded = new Set(["src/cli/hook.ts"]);
  for (const file of loaded) {
    if (/^(?:src|plugin)\/.*\.ts$/.test(file)) {
      for (const next of importsOf(file, /from "([^"]+)"/g)) loaded.add(next);
    }
  }
  assert.deepEqual([...loaded].filter((name) => !/^(?:src|plugin)\//.test(name)), ["pathe"]);
});
