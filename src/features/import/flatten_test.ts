import assert from "node:assert/strict";
import { withoutPersonalPaths } from "./flatten.ts";

Deno.test("the checkout and the home folder are taken out of a path however Windows writes it", () => {
  const text = String.raw`Run D:\work\app (2)\bin\go, "d:\\work\\app (2)\\a.ts" and D:/work/app (2)/b with E:\ann\keys`;
  assert.equal(
    withoutPersonalPaths(text, "D:/work/app (2)", "E:\\ann"),
    String.raw`Run bin\go, "a.ts" and b with ~/keys`,
  );
});

Deno.test("elsewhere, a folder whose name differs in case is another", () => {
  assert.equal(withoutPersonalPaths("/srv/app/a and /srv/App/b", "/srv/app"), "a and /srv/App/b");
});
