import { statOf } from "./files.ts";
import { launcherName, runFlags } from "./launcher.ts";

/** In the npm package, this is beside the bundle in place of a launcher. */
export const PACKAGE_COMMAND = "threadmind.cjs";

/** The compiled executable, or the launcher beside the bundle. Undefined in the npm package, and in the source. */
export function ownExecutable(): string | undefined {
  const path = Deno.build.standalone ? Deno.execPath() : `${import.meta.dirname}/${launcherName(Deno.build.os)}`;
  return statOf(path) && path;
}

/** The bundle's folder, if this is run from the npm package. */
export function packagedBundle(): string | undefined {
  if (Deno.build.standalone) return undefined;
  return statOf(`${import.meta.dirname}/${PACKAGE_COMMAND}`) && import.meta.dirname;
}

/** Starts one of our own commands, and doesn't wait for it. */
export function startOwn(ownArgs: string[], cwd: string): void {
  const bundle = packagedBundle();
  const path = bundle ? Deno.execPath() : ownExecutable();
  const args = bundle ? ["run", ...runFlags(), `${bundle}/main.js`, ...ownArgs] : ownArgs;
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
