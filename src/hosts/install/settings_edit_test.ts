import assert from "node:assert/strict";
import * as fc from "fast-check";
import { anyText, holds } from "../../../tests/support/arbitrary.ts";
import { parseSettings } from "./settings.ts";
import { editedTo } from "./settings_edit.ts";

const TOKENS = [
  "{",
  '"permissions"',
  ":",
  "{",
  '"allow"',
  ":",
  "[",
  '"a"',
  ",",
  '"b"',
  "]",
  "}",
  ",",
  '"model"',
  ":",
  "1",
  "}",
];
const gaps = fc.array(fc.constantFrom("", " ", "\n", "\r\n\t", " // note, ]\n", "/* note */"), {
  minLength: 18,
  maxLength: 18,
});
const comments = (text) => text.match(/\/\/ note, \]|\/\* note \*\//g);

holds(
  "however settings are laid out, adding and taking back keeps every comment and value",
  [gaps, anyText],
  (between, rule) => {
    const text = between.map((gap, i) => gap + (TOKENS[i] ?? "")).join("");
    const before = parseSettings(text, "settings");
    const wanted = {
      ...before,
      permissions: { allow: ["a", "b", `x${rule}`], deny: [] },
      statusLine: { command: rule },
    };
    const added = editedTo(text, wanted);
    assert.deepEqual(parseSettings(added, "settings"), wanted);
    for (const settings of [before, { ...before, permissions: { allow: ["b"] } }]) {
      const removed = editedTo(added, settings);
      assert.deepEqual([parseSettings(removed, "settings"), comments(removed)], [settings, comments(text)]);
    }
  },
  500,
);

Deno.test("a list on one line is edited in place", () => {
  const [short, long] = ['{"allow": ["a"]}', '{"allow": ["a", "b"]}'];
  assert.deepEqual([editedTo(short, JSON.parse(long)), editedTo(long, JSON.parse(short))], [long, short]);
});

const lists = fc.array(fc.constantFrom("a", "b", 1, { c: ["a"] }, { c: ["b", "a"], d: 1 }, []), { maxLength: 5 });

holds("any list can be edited into any other, in its order", [lists, lists], (from, to) => {
  const text = editedTo(JSON.stringify({ list: from }, null, 2), { list: to });
  assert.deepEqual(JSON.parse(text), { list: to });
}, 500);
