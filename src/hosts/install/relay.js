import { execFile } from "node:child_process";
import { existsSync } from "node:fs";

const { program, command, host } = { program: "", command: [], host: "" };
const PATIENCE_MS = 10_000;
/** Once ThreadMind has not answered in time, it is left alone for this long, so that no other call waits for it. */
const PAUSE_MS = 60_000;

let pausedUntil = 0;

/** The command line of the MCP server. Undefined if ThreadMind has been deleted. */
export function serverCommand() {
  return existsSync(program) ? [...command, "mcp", "--host", host] : undefined;
}

/** ThreadMind's reply to an event. It is empty if there is none, for whatever reason. */
export function send(hook, payload) {
  if (Date.now() < pausedUntil) return Promise.resolve({});
  return new Promise((resolve) => {
    const options = { timeout: PATIENCE_MS, killSignal: "SIGKILL", windowsHide: true };
    const [file, ...args] = [...command, "hook", hook, "--host", host];
    const child = execFile(file, args, options, (error, output) => {
      if (error?.killed) pausedUntil = Date.now() + PAUSE_MS;
      resolve(error ? "{}" : output);
    });
    child.stdin.on("error", () => {});
    child.stdin.end(`${JSON.stringify(payload)}\n`);
  }).then((output) => ({ ...JSON.parse(output) })).catch(() => ({}));
}

/** An agent takes a handler's error for a refusal. */
export function neverThrowing(handler) {
  return async (...given) => {
    try {
      return await handler(...given);
    } catch {
      return undefined;
    }
  };
}
