import { delay } from "../util/time.ts";

const MB = 1024 * 1024;
const GROWTH_WHEN_IDLE = 4 * MB;
const GROWTH_WHEN_BUSY = 12 * MB;
/** Hooks come in bursts, and a collection would hold up the next of one. */
const IDLE_MS = 500;

let heapAfterCollecting = 0;
let calls = 0;

/**
 * For after a reply. V8 is never told that the server is idle, so by itself it lets the heap grow to several times what
 * is in use. The build exposes `gc`.
 */
export async function collectIfGrown(): Promise<void> {
  const call = ++calls;
  heapAfterCollecting ||= Deno.memoryUsage().heapTotal;
  const growth = Deno.memoryUsage().heapTotal - heapAfterCollecting;
  if (growth < GROWTH_WHEN_IDLE) return;
  if (growth < GROWTH_WHEN_BUSY) await delay(IDLE_MS);
  if (call !== calls) return;
  // Only this flavour gives the freed pages back to the system.
  (globalThis as { gc?: (options: object) => void }).gc?.({ type: "major", execution: "sync", flavor: "last-resort" });
  heapAfterCollecting = Deno.memoryUsage().heapTotal;
}
