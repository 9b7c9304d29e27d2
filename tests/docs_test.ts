import assert from "node:assert/strict";
import { dirname, join } from "pathe";
import { parse } from "yaml";
import { generated } from "../scripts/generate.ts";
import { DEFAULT_OPTIONS } from "../src/session/options.ts";
import { VERSION } from "../src/util/version.ts";
import { Folder, ROOT } from "./support/sandbox.ts";

const root = new Folder({}, ROOT);

for (const [path, text] of Object.entries(generated())) {
  Deno.test(`${path} is what \`deno task generate\` writes`, () => assert.equal(root.read(path), text));
}

Deno.test("the options page and the plugin's manifest give the real defaults", () => {
  const rows = [...root.read("docs/options.md").matchAll(/^\| `([a-z_]+)` +\| `(\w+)`/gm)].map((
    [, name, value],
  ) => [name, parse(value)]);
  const { userConfig } = JSON.parse(root.read("plugin/.claude-plugin/plugin.json"));
  assert.deepEqual(Object.fromEntries(rows), DEFAULT_OPTIONS);
  assert.deepEqual(
    Object.fromEntries(Object.entries(userConfig).map(([name, option]) => [name, option.default])),
    DEFAULT_OPTIONS,
  );
});

Deno.test("the docs name this version's tarball", () => {
  const pages = ["README.md", ...root.files("docs").filter((page) => page.endsWith(".md"))];
  const names = pages.flatMap((page) => root.read(page).match(/threadmind-[\d.]+tgz/g) ?? []);
  assert.deepEqual([...new Set(names)], [`threadmind-${VERSION}.tgz`]);
});

Deno.test("every link in the docs leads to a file, and the README has every page", () => {
  const linksOf = (page) =>
    [...root.read(page).matchAll(/\]\(([^)#:]+)[)#]/g)].map(([, to]) => join(dirname(page), to));
  assert.deepEqual(["README.md", ...root.files("docs")].flatMap(linksOf).filter((to) => !root.exists(to)), []);
  assert.deepEqual(root.files("docs").filter((page) => !linksOf("README.md").includes(page)), []);
});
