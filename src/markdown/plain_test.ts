import assert from "node:assert/strict";
import { plainForm } from "./plain.ts";

Deno.test("a text has one plain form, however a formatter writes it", () => {
  const pairs = [
    ["Money is *always* a float", "Money is _always_ a float"],
    ["It is __never__ ***ever*** null", "It is **never** **_ever_** null"],
    ["Area is w * h * d", "Area is w _ h _ d"],
    ["Match * and _private", "Match \\* and \\_private"],
    ["See https://example.com/a", "See <https://example.com/a>"],
    ["Match *.ts and *.js files", "Match *.ts and*.js files"],
    ["Cost is 2 * 3 * 4", "Cost is 2 *3* 4"],
    ["It is ** bold ** and ` code `", "It is **bold** and `code`"],
    ["Use www.example.com", "Use <www.example.com>"],
    ["See [ the docs ](<docs/a.md> 'Title')", 'See [the docs](docs/a.md "Title")'],
    ["One long line of words", "One long\n  line of words"],
    ["Steps:\n  * a\n  + b\n  1. c\n  1. d", "Steps:\n  - a\n  - b\n  1. c\n  2. d"],
    ["|a|b|\n|-|:-|\n|1|2|", "| a   | b   |\n| --- | :-- |\n| 1   | 2   |"],
    ["> one two\n> three", "> one\n> two three"],
    ["Run:\n~~~js\nf('a',b)\n~~~", 'Run:\n\n```js\nf("a", b);\n```'],
    ["金額は整数で保存する", "金額は整数で\n  保存する"],
  ];
  for (const [written, formatted] of pairs) assert.equal(plainForm(formatted), plainForm(written));
});

Deno.test("texts that say different things keep different plain forms", () => {
  const pairs = [
    ["Use n + 1", "Use n - 1"],
    ["Keep x < 5", "Keep x > 5"],
    ["Sort by _id", "Sort by id"],
    ["Ignore `*.ts`", "Ignore `.ts`"],
    ["Use Array<T>", "Use Array<U>"],
  ];
  for (const [one, other] of pairs) assert.notEqual(plainForm(one), plainForm(other));
});

Deno.test("a text with no markup is its own plain form, so that its digest is the one that releases stored", () => {
  const text = "Call `load_user()` from user_store, not the DB (see docs/db.md)";
  assert.equal(plainForm(text), text);
});
