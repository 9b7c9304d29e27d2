import assert from "node:assert/strict";
import { codeNamesIn } from "./code_names.ts";

Deno.test("names in the code are told from words and from files by their shape or their marks", () => {
  const cases = {
    "Totals come from parseInvoice.": ["parseInvoice"],
    "Call flush() before `ledger` is read, at most MAX_ROWS times": ["flush", "ledger", "MAX_ROWS"],
    "userStore.flushAll and db.exec(sql) and Cart::total_of": ["userStore", "flushAll", "exec", "total_of"],
    "See userStore.ts and src/pay_later/main.go for the file(s)": [],
    "The well-known --dry-run flag (see above) is a Decision": [],
  };
  for (const [text, names] of Object.entries(cases)) assert.deepEqual(codeNamesIn(text), names, text);
});
