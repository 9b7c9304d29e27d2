import assert from "node:assert/strict";
import type { Folder } from "../../tests/support/sandbox.ts";

/** The median time of each case in ms. They take turns, each going first in turn, so that whatever else the machine does slows all alike. */
export async function medians(
  rounds: number,
  cases: Record<string, () => unknown>,
  { rotates = true } = {},
): Promise<Record<string, number>> {
  const times = Object.keys(cases).map((): number[] => []);
  for (let round = -Math.min(3, rounds); round < rounds; round++) {
    const turns = [...Object.values(cases).entries()];
    for (const [i, run] of [...turns.splice(rotates ? Math.abs(round) % turns.length : 0), ...turns]) {
      const start = performance.now();
      const own = await run();
      if (round >= 0) times[i]!.push(typeof own === "number" ? own : performance.now() - start);
    }
  }
  return Object.fromEntries(Object.keys(cases).map((name, i) => [name, times[i]!.sort((a, b) => a - b)[rounds >> 1]!]));
}

/** Runs a whole process on this input. Its output must have `expected`, so that a failure can't pass for speed. */
export function processOf(folder: Folder, command: string[], input: object, expected = ""): () => Promise<string> {
  return async () => {
    const child = folder.command(command[0], command.slice(1), { stdin: "piped", stdout: "piped" }).spawn();
    await new Blob([JSON.stringify(input)]).stream().pipeTo(child.stdin).catch(() => {});
    const text = new TextDecoder().decode((await child.output()).stdout);
    assert.ok(text.includes(expected), `${command.join(" ")} said: ${text}`);
    return text;
  };
}

export function floorOf(folder: Folder): () => Promise<string> {
  const script = `${folder.sandbox.dir}/empty.js`;
  folder.write(script, "");
  return processOf(folder.with({ DENO_NO_UPDATE_CHECK: "1" }), [Deno.execPath(), "run", "--no-config", script], {});
}

export function row(name: string, value: string, verdict = ""): void {
  console.log("%s", `  ${name.padEnd(52)}${value.padStart(12)}  ${verdict}`.trimEnd());
}

export function ms(time: number): string {
  return `${time.toFixed(time < 100 ? 1 : 0)} ms`;
}

export function against(goal: string, isMet: boolean): string {
  return `(goal ${goal}${isMet ? "" : ": MISSED"})`;
}

export function ratio(name: string, time: number, base: number, of: string, most: number): void {
  row(name, ms(time), `${(time / base).toFixed(2)} x ${of} ${against(`${most}`, time / base <= most)}`);
}

/** A process's resident memory, in MB. */
export function residentSize(folder: Folder, pid: number): number {
  return Number(folder.exec("ps", "-o", "rss=", "-p", `${pid}`).out) / 1_024;
}
