import assert from "node:assert/strict";
import * as fc from "fast-check";
import { holds } from "../../tests/support/arbitrary.ts";
import { wordsIn } from "../language/terms.ts";
import { Index, termsOf } from "./segment.ts";
import { TERMS_FORMAT } from "./stored_terms.ts";

// The stem of the last is cut between the halves of a letter.
const anyWord = fc.constantFrom("queue", "retryQueue", "очередь", "队列", "\ufeff", "\n", "a𐐨𐐩𐐪𐐫");
const anyText = fc.array(anyWord).map((words) => words.join(" "));

holds("stored terms find every text by each of its words", [fc.array(anyText)], (texts) => {
  const made = termsOf(texts);
  const terms = TERMS_FORMAT.decode(new TextEncoder().encode(TERMS_FORMAT.encode(made)));
  assert.deepEqual(terms, made);
  const index = new Index([{ contents: texts, terms }]);
  for (const text of texts) for (const { term } of wordsIn(text)) assert.ok(index.having(term).includes(text), term);
});
