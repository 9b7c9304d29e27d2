import assert from "node:assert/strict";

const GRACE_MS = 10_000;

/** The processes that were started in a sandbox, by their HOME. Only Linux can tell. */
function processesOf({ home }) {
  const pids = Deno.build.os === "linux"
    ? [...Deno.readDirSync("/proc")].map(({ name }) => Number(name)).filter(Boolean)
    : [];
  return pids.flatMap((pid) => {
    try {
      const isOurs = `\0${Deno.readTextFileSync(`/proc/${pid}/environ`)}`.includes(`\0HOME=${home}\0`);
      return isOurs ? [{ pid, command: Deno.readTextFileSync(`/proc/${pid}/cmdline`).replaceAll("\0", " ") }] : [];
    } catch {
      // It has ended meanwhile, or is another user's.
      return [];
    }
  });
}

export function endProcess(pid) {
  try {
    Deno.kill(pid, "SIGKILL");
  } catch { /* It has ended already. */ }
}

/** Fails the test if a process of its sandbox outlives it. To be called before an agent is started. */
export function leavesNoProcess(sandbox) {
  sandbox.cleanups.unshift(async () => {
    for (const end = Date.now() + GRACE_MS; processesOf(sandbox).length && Date.now() < end;) {
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    const left = processesOf(sandbox);
    for (const { pid } of left) endProcess(pid);
    assert.deepEqual(left, []);
  });
}
