import { join, resolve } from "pathe";

export const ROOT: string = resolve(import.meta.dirname!, "..");
export const DIST: string = join(ROOT, "dist");
/** Downloads that the tasks keep between runs. */
export const CACHE: string = join(ROOT, ".cache");

/** With anything less, even `--deny-net`, Deno refuses a repository in `/dev/shm` or on a Windows network path. */
export const PERMISSIONS = ["--allow-all"];

/**
 * Deno caches only the code that V8 compiles up front, and a hook ends before helper threads pay for themselves. The
 * others keep a server's memory level: by default V8 lets garbage grow to several times what is in use.
 */
export const V8_FLAGS =
  "--v8-flags=--no-lazy,--single-threaded,--max-semi-space-size=2,--heap-growing-percent=50,--no-incremental-marking,--expose-gc";

/** The user's folder may have a deno.json or package.json, which must not affect us. */
export const RUN_FLAGS = [
  "--quiet",
  "--no-config",
  "--no-lock",
  "--no-npm",
  "--no-remote",
  "--no-prompt",
  ...PERMISSIONS,
  V8_FLAGS,
];

/** Runs a command on this terminal, and ends the script if it fails. */
export async function run(command: string, args: string[], options: Deno.CommandOptions = {}): Promise<void> {
  const { success, code } = await new Deno.Command(command, { args, cwd: ROOT, ...options }).spawn().status;
  if (!success) Deno.exit(code);
}

/** The bundle's files other than its entry point. */
export function chunks(): string[] {
  return [...Deno.readDirSync(DIST)].map(({ name }) => name).filter((name) =>
    name.endsWith(".js") && name !== "main.js"
  );
}

/** `deno compile` can't follow the bundle's lazy imports, so it is told of every chunk. */
export function includeChunks(): string[] {
  return chunks().flatMap((name) => ["--include", join(DIST, name)]);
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
