import assert from "node:assert/strict";

export const json = (folder, ...args) => JSON.parse(folder.exec(folder.bin, ...args, "--json").out);

/** The listed item that has these words, in any state. */
export function itemWith(folder, words) {
  return json(folder, "items", "--all").find(({ text }) => text.includes(words));
}

/** Fails unless `context`, `items`, `why` and `search` all say this of whether the item with these words holds. */
export function assertHolds(folder, words, expected = true) {
  const isSettled = (mark) => !mark || mark.startsWith("not yet merged");
  const answers = {
    context: folder.tm("context").includes(words),
    items: json(folder, "items").some(({ text }) => text.includes(words)),
    why: json(folder, "why", words).some(({ text, remarks }) => text.includes(words) && remarks.every(isSettled)),
    search: json(folder, "search", words).some(({ id, excerpt, source }) =>
      id && excerpt.includes(words) && isSettled(/\((.*)\)/.exec(source)?.[1])
    ),
  };
  assert.deepEqual(answers, { context: expected, items: expected, why: expected, search: expected }, words);
}

export function assertGone(folder, words) {
  assertHolds(folder, words, false);
}

export function edit(folder, file, change) {
  const before = folder.read(file);
  assert.notEqual(change(before), before, `nothing to edit in ${file}`);
  folder.write(file, change(before));
}
