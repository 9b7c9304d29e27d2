import { join, resolve } from "pathe";

export const ROOT: string = resolve(import.meta.dirname!, "..");
export const DIST: string = join(ROOT, "dist");
/** Downloads that the tasks keep between runs. */
export const CACHE: string = join(ROOT, ".cache");

/** Everything but the network. */
export const PERMISSIONS = ["--allow-read", "--allow-write", "--allow-env", "--allow-run", "--allow-sys"];

/** The user's folder may have a deno.json or package.json, which must not affect us. */
export const RUN_FLAGS = [
  "--quiet",
  "--no-config",
  "--no-lock",
  "--no-npm",
  "--no-remote",
  "--no-prompt",
  ...PERMISSIONS,
];

/** Runs a command on this terminal, and ends the script if it fails. */
export async function run(command: string, args: string[], options: Deno.CommandOptions = {}): Promise<void> {
  const { success, code } = await new Deno.Command(command, { args, cwd: ROOT, ...options }).spawn().status;
  if (!success) Deno.exit(code);
}

export function shellQuote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** A script that becomes Deno running the bundle beside it. With `exec`, the host stays the server's parent. */
export function launcher(deno: string): string {
  return `#!/bin/sh
self=$0
[ -L "$self" ] && self=$(readlink -f "$self")
case $self in */*) ;; *) self=./$self ;; esac
DENO_NO_UPDATE_CHECK=1 DENO_NO_PACKAGE_JSON=1 exec ${shellQuote(deno)} run ${
    RUN_FLAGS.join(" ")
  } "\${self%/*}/main.js" "$@"
`;
}

/** The folder of an npm package, fetched on first use. */
export async function fetchPackage(name: string, version: string, prefix: string): Promise<string> {
  const folder = join(prefix, "node_modules", name);
  if (!await Deno.stat(join(folder, "package.json")).catch(() => undefined)) {
    await Deno.mkdir(prefix, { recursive: true });
    const flags = ["--prefix", prefix, "--no-save", "--no-audit", "--no-fund", "--ignore-scripts"];
    await run(Deno.build.os === "windows" ? "npm.cmd" : "npm", ["install", ...flags, `${name}@${version}`]);
  }
  return folder;
}
