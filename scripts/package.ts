// Packs the bundle into release/ as an npm package, and prints the tarball's path.
import { join } from "pathe";
import PLUGIN from "../plugin/.claude-plugin/plugin.json" with { type: "json" };
import { RUN_VARIABLES, runFlags } from "../src/util/launcher.ts";
import { PACKAGE_COMMAND } from "../src/util/process.ts";
import { notices } from "./notices.ts";
import { chunks, DIST, NPM, ROOT, run, TARBALL } from "./shared.ts";

const DENO_VERSION = "2.9.6";
const NOTICES = "THIRD-PARTY-NOTICES.txt";
const PLATFORMS = ["linux-x64-glibc", "linux-arm64-glibc", "darwin-x64", "darwin-arm64", "win32-x64", "win32-arm64"];

const MANIFEST = {
  name: "threadmind",
  version: PLUGIN.version,
  description: PLUGIN.description,
  license: PLUGIN.license,
  // It is installed from the tarball. This stops `npm publish`.
  private: true,
  type: "module",
  bin: { threadmind: `bundle/${PACKAGE_COMMAND}` },
  engines: { node: ">=20" },
  // The `deno` package has these too, but adds an install script, and a command that would hide a project's own Deno.
  optionalDependencies: Object.fromEntries(PLATFORMS.map((platform) => [`@deno/${platform}`, DENO_VERSION])),
};

const draft = await Deno.makeTempDir({ prefix: "threadmind-package-" });
const bundle = join(draft, "bundle");
await Deno.mkdir(bundle);
for (const name of [...chunks(), "main.js"]) await Deno.copyFile(join(DIST, name), join(bundle, name));
await Deno.copyFile(join(ROOT, "scripts/package", PACKAGE_COMMAND), join(bundle, PACKAGE_COMMAND));
await Deno.writeTextFile(join(bundle, "run.json"), JSON.stringify({ flags: runFlags(), variables: RUN_VARIABLES }));
await Deno.copyFile(join(ROOT, "LICENSE"), join(draft, "LICENSE"));
await Deno.writeTextFile(join(draft, NOTICES), notices());
await Deno.writeTextFile(join(draft, "package.json"), JSON.stringify(MANIFEST, null, 2));

await Deno.mkdir(join(ROOT, "release"), { recursive: true });
// A release's executables need them too.
await Deno.copyFile(join(draft, NOTICES), join(ROOT, "release", NOTICES));
const flags = ["--loglevel=error", "--no-update-notifier", "--pack-destination", join(ROOT, "release")];
await run(NPM, ["pack", ...flags], { cwd: draft, stdout: "null" });
await Deno.remove(draft, { recursive: true });
console.log("%s", TARBALL);
