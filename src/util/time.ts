export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Not `setTimeout`: its first use loads Node's timers, which takes half as long as starting Deno. */
export function delay(milliseconds: number): Promise<null> {
  return new Promise((resolve) => AbortSignal.timeout(milliseconds).onabort = () => resolve(null));
}

/** Waits, with no timer, until the event loop has taken in what is ready. Any call to the system does for that. */
export async function nextTurn(): Promise<undefined> {
  await Deno.stat("/").catch(() => {});
}

/** The time in milliseconds. The ways in choose the clock, and everything below them is told the time. */
export type Clock = () => number;

export const DAY_MS = 24 * 3_600_000;

export function isoTime(time: number): string {
  return new Date(time).toISOString();
}

/** As `2026-01-31`, in UTC. */
export function dayOf(time: number): string {
  return isoTime(time).slice(0, 10);
}
