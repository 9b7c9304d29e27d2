const ALLOWED_GROWTH = 6 * 1024 * 1024;

let heapAfterCollecting = 0;

/**
 * For between calls. V8 is never told that the server is idle, so by itself it lets the heap grow to several times what
 * is in use. The build exposes `gc`.
 */
export function collectIfGrown(): void {
  heapAfterCollecting ||= Deno.memoryUsage().heapTotal;
  if (Deno.memoryUsage().heapTotal < heapAfterCollecting + ALLOWED_GROWTH) return;
  (globalThis as { gc?: () => void }).gc?.();
  heapAfterCollecting = Deno.memoryUsage().heapTotal;
}
