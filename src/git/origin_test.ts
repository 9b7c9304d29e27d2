import assert from "node:assert/strict";
import { addressOf } from "./origin.ts";

Deno.test("a remote has one address, however it is reached", () => {
  const urls = [
    "git@example.com:Team/app.git",
    "example.com:team/app",
    "ssh://git@example.com:2222/team/app.git",
    "https://dev:p@ss@example.com/team/app/",
    "git+https://example.com/team/app.git/",
  ];
  assert.deepEqual(urls.map(addressOf), urls.map(() => "example.com/team/app"));
});

Deno.test("a path has none", () => {
  for (const path of ["/srv/app.git", "../app", "C:/work/app", "C:\\work\\app", "file:///srv/app"]) {
    assert.equal(addressOf(path), undefined, path);
  }
});
