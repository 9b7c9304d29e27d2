import assert from "node:assert/strict";
import { HOSTS } from "../src/hosts/registry.ts";
import { Folder, ROOT } from "./support/sandbox.ts";

const dist = new Folder({}, `${ROOT}/dist`);

/** In kilobytes, of which the lists of words are 230. Loading code is most of what a hook costs, so raise one only after a run of the benchmark. */
const LIMITS = {
  main: 2,
  gate: 13,
  server: 75,
  status: 55,
  guard: 92,
  start: 105,
  shell: 112,
  turn: 391,
  ascii: 560,
  hook: 579,
  cli: 960,
  tools: 976,
};

Deno.test("each entry is one bundle, within its size", () => {
  const sizes = dist.files().filter((file) => file.endsWith(".js"))
    .map((file) => [/^[a-z]+/.exec(file)[0], Deno.statSync(dist.file(file)).size / 1_000]);
  assert.deepEqual([...new Set(sizes.map(([name]) => name))].sort(), Object.keys(LIMITS).sort());
  assert.deepEqual(sizes.filter(([name, size]) => size > LIMITS[name]), []);
});

Deno.test("no bundle of a hook or the server imports anything as it loads", () => {
  const isStatic = /(?:^|[;}])import(?:\s*["{*]|\s+[\w$]+\s*(?:,|from))/m;
  assert.match('var a;import{b}from"node:fs";', isStatic);
  assert.deepEqual(dist.files().filter((file) => !file.startsWith("cli-") && isStatic.test(dist.read(file))), []);
});

Deno.test("a command loads none of Node's modules at its start", () => {
  // The scripts that it holds as text aren't minified, and so have a space there.
  assert.doesNotMatch(dist.read(dist.files().find((file) => file.startsWith("cli-"))), /from"node:/);
});

Deno.test("a hook's bundle has no other host's decoder", () => {
  const files = dist.files().filter((file) => /^(?:start|turn|guard|hook)-/.test(file));
  assert.equal(files.length, 4 * HOSTS.length);
  const decoders = files.map((file) => dist.read(file).match(/\bsurroundings(?::|,)/g).length);
  assert.deepEqual(decoders, files.map(() => 1));
});

Deno.test("a bundle has only ASCII, which loads faster", () => {
  assert.deepEqual(dist.files().filter((file) => file.endsWith(".js") && /[^\0-\x7f]/.test(dist.read(file))), []);
});
