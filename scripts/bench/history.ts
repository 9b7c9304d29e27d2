import type { Folder } from "../../tests/support/sandbox.ts";
import { V8_FLAGS } from "../../src/util/launcher.ts";
import { DIST } from "../shared.ts";
import { against, ms, processOf, row } from "./measure.ts";

const REPORT_PEAK =
  `addEventListener("unload", () => console.log(/VmHWM.*/.exec(Deno.readTextFileSync("/proc/self/status"))[0]));`;
/** A prompt and its tools' results come to 100 KB, and a transcript to 10 MB. */
const TURNS = 100;

/** The peak memory of `import --history` on 1 GB of transcripts, against that on 50 MB. */
export async function history(repo: Folder): Promise<void> {
  if (Deno.build.os !== "linux") return row("measured on Linux only", "");
  repo.seed().write("ours.js", `${REPORT_PEAK} await import(String(${JSON.stringify(`${DIST}/main.js`)}));`);
  const command = [Deno.execPath(), "run", "-A", "--no-config", V8_FLAGS, "ours.js", "import", "--history", "--yes"];
  const projects = `${repo.sandbox.home}/.claude/projects`;
  let smallest: number | undefined;
  for (const count of [5, 100]) {
    for (let i = 0; i < count; i++) repo.write(`${projects}/-repo/session-${i}.jsonl`, transcript(repo, i));
    const start = performance.now();
    const output = await processOf(repo, command, {}, `Imported ${count * TURNS} prompts`)();
    const time = performance.now() - start;
    const peak = Number(/VmHWM:\s*(\d+)/.exec(output)![1]) / 1_024;
    smallest ??= peak;
    const verdict = `${(peak / smallest).toFixed(2)} x the smallest ${against("1.5", peak / smallest <= 1.5)}`;
    row(`peak of importing ${count * 10} MB, in ${ms(time)}`, `${peak.toFixed(1)} MB`, verdict);
    Deno.removeSync(projects, { recursive: true });
    repo.tm("forget");
  }
}

function transcript(repo: Folder, number: number): string {
  const line = (turn: number, content: unknown): string => {
    const timestamp = new Date(Date.UTC(2025, 0, 1 + number, 0, turn)).toISOString();
    return `${JSON.stringify({ type: "user", message: { role: "user", content }, cwd: repo.path, timestamp })}\n`;
  };
  const result = [{ type: "tool_result", tool_use_id: "call", content: "some text ".repeat(2_000) }];
  return Array.from(
    { length: TURNS },
    (_, turn) => line(turn, `Change route ${turn} of service ${number}`) + line(turn, result).repeat(5),
  ).join("");
}

/** What the end of a turn takes while 6,000 records, 150 MB in all, are cut down to 100 MB. */
export async function expiry(repo: Folder): Promise<void> {
  const local = repo.seed().file(".git/threadmind");
  const stop = async (): Promise<number> => {
    const start = performance.now();
    await repo.hook("stop");
    return performance.now() - start;
  };
  await stop();
  const idle = await stop();
  for (let i = 0; i < 6_000; i++) {
    repo.write(`${local}/journal/${i}`, "x".repeat(26_000));
    Deno.utimeSync(`${local}/journal/${i}`, new Date(), new Date(Date.now() - i * 400_000));
  }
  Deno.removeSync(`${local}/expired-at`);
  const times = [await stop()];
  while (repo.exists(`${local}/expiring.json`)) times.push(await stop());
  row("a turn's end with no clean-up", ms(idle));
  row(`the slowest of the ${times.length} that share a clean-up`, ms(Math.max(...times)));
}
