import assert from "node:assert/strict";

/** Each merge replaces this file with one of another name, so every item about it is outdated by then. */
export function passingFileIn(folder) {
  return [...Deno.readDirSync(folder.path)].find(({ name }) => name.startsWith("passing-")).name;
}

/** An item's text: its name, and made-up words that only it has, by which recall finds it. */
export function factText(name) {
  const letters = [.../\d+/.exec(name)[0].padStart(4, "0")].map((digit) => "bdfgklmnpz"[digit]).join("");
  return `${name} ${["o", "u", "a", "i"].map((vowel) => `${vowel}${letters}x`).join(" ")}`;
}

export function factsIn(text) {
  return (text.match(/fact-\d+-of-[a-z]+/g) ?? []).sort();
}

/**
 * Fails unless every reader says that exactly the facts in `holding` hold. `why` and `search` are asked about those in
 * `asked`, and `aboutFile` are those that were saved about an earlier state of the changing file.
 */
export function assertReadersAgree(folder, { holding, asked, aboutFile }, when) {
  const json = (...args) => JSON.parse(folder.exec(folder.bin, ...args, "--json").out);
  const expected = holding.toSorted();
  assert.deepEqual(factsIn(folder.tm("context")), expected, `context ${when}`);

  for (const name of asked) {
    const words = factText(name).split(" ").slice(1);
    const holds = holding.includes(name);
    const recalled = json("why", ...words).filter(({ remarks }) => remarks.every((remark) => /stale/.test(remark))).map(
      ({ text }) => text,
    );
    assert.equal(factsIn(recalled.join()).includes(name), holds, `why ${name} ${when}`);
    const unmarked = json("search", ...words).filter(({ source }) => /^thread [^(]*$/.test(source));
    assert.equal(
      factsIn(unmarked.map(({ excerpt }) => excerpt).join()).includes(name),
      holds,
      `search ${name} ${when}`,
    );
  }

  const flagged = factsIn(
    json("check").findings.map(({ message }) => message).filter((text) => /stale/.test(text)).join(),
  );
  assert.deepEqual(flagged, expected.filter((name) => aboutFile.includes(name)), `check ${when}`);
  assert.deepEqual(factsIn(json("items").map(({ text }) => text).join()), expected, `items ${when}`);
}
