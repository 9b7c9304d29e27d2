import assert from "node:assert/strict";
import { filesNamedIn } from "./by_file.ts";

Deno.test("a prompt may name a file as Windows writes it", () => {
  assert.deepEqual(filesNamedIn("is src\\cart\\total.ts like .\\lib\\a.ts:12?"), ["src/cart/total.ts", "lib/a.ts"]);
});
