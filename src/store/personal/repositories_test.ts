import assert from "node:assert/strict";
import { findRepository } from "./repositories.ts";

const KNOWN = { origin: "example.com/team/app", folders: ["/work/app"], project: "app 2026-01-01" };
const isFound = (known, marks) => findRepository([{ ...KNOWN, ...known }], { ...KNOWN, ...marks }) !== undefined;

Deno.test("a repository is known again after a clone, a move, a first push or a change of its address", () => {
  assert.ok(isFound({}, { folders: ["/elsewhere"], project: "" }));
  assert.ok(isFound({ origin: "" }, { origin: "", folders: ["/moved"] }));
  assert.ok(isFound({ origin: "" }, { folders: ["/clone"] }));
  assert.ok(isFound({ origin: "", project: "" }, { origin: "", project: "", folders: ["/clone", "/work/app"] }));
  assert.ok(isFound({}, { origin: "example.com/team/renamed" }));
});

Deno.test("another repository is not, even from the same template or in the same folder", () => {
  assert.ok(!isFound({}, { origin: "example.com/team/other", folders: ["/work/other"] }));
  assert.ok(!isFound({}, { origin: "example.com/team/other", project: "other 2026-02-02" }));
  assert.ok(!isFound({ origin: "", project: "" }, { origin: "", project: "", folders: ["/work/other"] }));
});
