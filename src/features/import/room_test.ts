import assert from "node:assert/strict";
import { countFitting } from "./room.ts";

Deno.test("what fits is counted in bytes, and what was imported takes the room that it was given", () => {
  const candidate = { text: "é".repeat(1_500), source: "notes/a.md", paths: [] };
  const count = countFitting(Array(2_000).fill(candidate), []);
  assert.ok(count > 950 && count < 1_050);
  const item = { wording: candidate.text, details: { source: candidate.source } };
  assert.equal(countFitting([candidate], Array(count).fill(item)), 0);
});
