import assert from "node:assert/strict";
import * as fc from "fast-check";
import { holds } from "../../tests/support/arbitrary.ts";
import { lookUp, tableOf } from "./table.ts";

const word = fc.string({ unit: fc.constantFrom("a", "b", "B", " ", "é", "語"), maxLength: 3 });

holds("a table answers as the map that it was made from", [fc.array(fc.tuple(word, word)), word], (entries, other) => {
  const map = new Map(entries);
  for (const key of [...map.keys(), other]) assert.equal(lookUp(tableOf(map), key), map.get(key));
});
