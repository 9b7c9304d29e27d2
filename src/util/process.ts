import { statOf } from "./files.ts";

/** The compiled executable, or the launcher beside the bundle. Undefined when this is run from source. */
export function ownExecutable(): string | undefined {
  const path = Deno.build.standalone ? Deno.execPath() : `${import.meta.dirname}/threadmind`;
  return statOf(path) && path;
}

/** Starts one of our own commands, and doesn't wait for it. */
export function startOwn(args: string[], cwd: string): void {
  const path = ownExecutable();
  if (path) new Deno.Command(path, { args, cwd, stdin: "null", stdout: "null", stderr: "null" }).spawn().unref();
}

export function processExists(pid: number): boolean {
  // The first use of `Deno.kill` loads Deno's streams, which takes as long as all the rest of a start.
  if (Deno.build.os === "linux") return statOf(`/proc/${pid}`) !== undefined;
  try {
    // Signal 0 only asks.
    Deno.kill(pid, 0);
    return true;
  } catch (error) {
    return !(error instanceof Deno.errors.NotFound);
  }
}
