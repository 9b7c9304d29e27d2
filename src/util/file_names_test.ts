import assert from "node:assert/strict";
import { canBePath } from "./file_names.ts";

const SYSTEMS = ["linux", "darwin", "windows"];
const WHERE_POSSIBLE = [
  ["C:/work/src/a.ts", SYSTEMS],
  ["//nas/share/app/[id]/{a,b} (1).ts", SYSTEMS],
  ["\\\\?\\C:\\work\\console.ts", SYSTEMS],
  [`/work/${"a".repeat(255)}/${"b".repeat(255)}`, SYSTEMS],
  ...[
    "src/*.ts",
    "Redis?",
    "a.ts:12",
    'say "no"',
    "a|b",
    "List<T>",
    "two\nlines",
    "NUL",
    "src/con.txt",
    "https://a.test",
  ]
    .map((text) => [`C:/work/${text}`, ["linux", "darwin"]]),
  [`/work/${"語".repeat(100)}.md`, ["darwin", "windows"]],
  ["/folder".repeat(200), ["linux", "windows"]],
  ["/folder".repeat(600), ["windows"]],
  [`/work/${"a".repeat(253)}.md`, []],
  ["/work/a\0b", []],
];

Deno.test("each system has its own texts that can be no path", () => {
  for (const [text, systems] of WHERE_POSSIBLE) {
    assert.deepEqual(SYSTEMS.filter((os) => canBePath(text, os)), systems, text);
  }
});
