import assert from "node:assert/strict";
import { join } from "pathe";
import { scenario } from "./sandbox.ts";

const FOLDER = Deno.env.get("RELEASED_DIR");

/** A test that needs the release. Without it the test is skipped, except under CI, where it fails. */
export function releaseScenario(name, body, options) {
  const ignore = Deno.build.os === "windows" || (!FOLDER && !Deno.env.get("CI"));
  scenario(ignore ? `${name} (skipped: the release can't be built here)` : name, body, { ...options, ignore });
}

/** The path of a file or folder in the release's source. */
export function releasedFile(name) {
  assert.ok(FOLDER, "Run this with `deno task test` in a clone with full history, from which it builds the release.");
  return join(FOLDER, name);
}

/** The same folder, where `tm`, `fails`, `pipe`, `hook` and `server` run the released executable. */
export function released(folder) {
  return folder.using(releasedFile("dist/threadmind"));
}
