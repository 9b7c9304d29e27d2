#!/usr/bin/env node
// The npm package's command: runs the bundle beside it on the Deno that npm chose for this platform.
const { spawn } = require("node:child_process");
const { constants } = require("node:os");
const { dirname, join } = require("node:path");
const process = require("node:process");
const { flags, variables } = require("./run.json");
const { optionalDependencies } = require("../package.json");

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

function fail(message) {
  console.error("%s", message);
  process.exit(1);
}

function findDeno() {
  const platform = `${process.platform}-${process.arch}`;
  const name = Object.keys(optionalDependencies).find((each) => each.startsWith(`@deno/${platform}`));
  if (!name) fail(`ThreadMind runs on Deno, which has no build for ${platform}.`);
  try {
    return join(dirname(require.resolve(`${name}/package.json`)), process.platform === "win32" ? "deno.exe" : "deno");
  } catch (error) {
    if (error.code !== "MODULE_NOT_FOUND") throw error;
    const needs = process.platform === "linux" ? " It needs glibc, which Alpine lacks." : "";
    fail(`ThreadMind runs on ${name}, which is not installed. Install again with --include=optional.${needs}`);
  }
}

const deno = findDeno();
const child = spawn(deno, ["run", ...flags, join(__dirname, "main.js"), ...process.argv.slice(2)], {
  stdio: "inherit",
  env: { ...process.env, ...variables },
});
for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
child.on("error", (error) => fail(`${deno} could not be started: ${error.message}`));
child.on("exit", (code, signal) => {
  process.exitCode = code ?? 128 + constants.signals[signal];
  if (!SIGNALS.includes(signal)) return;
  // A shell stops its script after Ctrl-C only if the command died of the signal.
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});
