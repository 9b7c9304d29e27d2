// How Deno is told to run the bundle: by the launchers, the npm package's command and the compiled executable.

/** With anything less, even `--deny-net`, Deno refuses a repository in `/dev/shm` or on a Windows network path. */
export const PERMISSIONS = ["--allow-all"];

/**
 * Deno caches only the code that V8 compiles up front, and a hook ends before helper threads pay for themselves. The
 * others keep a server's memory level: by default V8 lets garbage grow to several times what is in use.
 */
export const V8_FLAGS =
  "--v8-flags=--no-lazy,--single-threaded,--max-semi-space-size=2,--heap-growing-percent=50,--no-incremental-marking,--expose-gc";

/** The user's folder may have a deno.json or package.json, which must not affect us. */
export function runFlags(): string[] {
  return ["--quiet", "--no-config", "--no-lock", "--no-npm", "--no-remote", "--no-prompt", ...PERMISSIONS, V8_FLAGS];
}

export const RUN_VARIABLES = { DENO_NO_UPDATE_CHECK: "1", DENO_NO_PACKAGE_JSON: "1" };

export function launcherName(os: string): string {
  return os === "windows" ? "threadmind.cmd" : "threadmind";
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
${assignments().join(" ")} exec ${shellQuote(deno)} run ${runFlags().join(" ")} "\${self%/*}/main.js" "$@"
`;
}

/** It names no folder, since cmd.exe reads it in a code page that may lack the letters. Deno is beside it. */
export function windowsLauncher(denoName: string): string {
  const run = `"%~dp0${denoName}" run ${runFlags().join(" ")} "%~dp0main.js" %*`;
  return ["@echo off", "setlocal", ...assignments().map((each) => `set ${each}`), run, ""].join("\r\n");
}

/** The words that start a program with no shell. On Windows, Node and Bun refuse to start a script that way. */
export function spawnable(program: string, cmdExe: string): string[] {
  // Without `call`, cmd.exe drops the quotes around a path that has a bracket.
  return program.endsWith(".cmd") ? [cmdExe, "/d", "/c", "call", program.replaceAll("/", "\\")] : [program];
}

function assignments(): string[] {
  return Object.entries(RUN_VARIABLES).map(([name, value]) => `${name}=${value}`);
}
