import { statOf } from "./files.ts";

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
