import assert from "node:assert/strict";
import { join } from "pathe";
import { scenario } from "./sandbox.ts";

const FOLDERS = { first: Deno.env.get("RELEASED_DIR"), latest: Deno.env.get("LATEST_RELEASE_DIR") };

/** A test that needs a release, by default the first. Without it the test is skipped, except under CI, where it fails. */
export function releaseScenario(name, body, { release = "first", ...options } = {}) {
  const ignore = Deno.build.os === "windows" || (!FOLDERS[release] && !Deno.env.get("CI"));
  scenario(ignore ? `${name} (skipped: the release can't be built here)` : name, (repo) => {
    repo.sandbox.release = release;
    return body(repo);
  }, { ...options, ignore });
}

/** A test that is run with the first release, and with the latest. */
export function eachReleaseScenario(name, body) {
  for (const release of Object.keys(FOLDERS)) releaseScenario(`${name} (${release} release)`, body, { release });
}

/** The path of a file or folder in the source of the test's release. */
export function releasedFile({ sandbox }, name) {
  const folder = FOLDERS[sandbox.release];
  assert.ok(folder, "Run this with `deno task test` in a clone with full history, from which it builds the releases.");
  return join(folder, name);
}

/** The same folder, where `tm`, `fails`, `pipe`, `hook` and `server` run the released executable. */
export function released(folder) {
  return folder.using(releasedFile(folder, "dist/threadmind"));
}
