import type { Folder } from "../../tests/support/sandbox.ts";
import { Talk } from "../../tests/support/transcript.ts";
import { V8_FLAGS } from "../../src/util/launcher.ts";
import { DIST } from "../shared.ts";
import { projectOf, transcriptOf } from "./fixtures.ts";
import { against, medians, processOf, residentSize, row } from "./measure.ts";
import { hookCalls } from "./speed.ts";

const REPORT_PEAK =
  `addEventListener("unload", () => console.log(/VmHWM.*/.exec(Deno.readTextFileSync("/proc/self/status"))[0]));`;
const mb = (size: number): string => `${size.toFixed(1)} MB`;

export async function memory(repo: Folder): Promise<void> {
  if (Deno.build.os !== "linux") return row("measured on Linux only", "");
  const folder = projectOf(repo, "small", 10);
  const transcript_path = transcriptOf(repo, 800);
  repo.write("floor.js", REPORT_PEAK);
  repo.write("ours.js", `${REPORT_PEAK} await import(String(${JSON.stringify(`${DIST}/main.js`)}));`);
  let sessions = 0;
  const peak = (script: string, ...args: string[]) => async (): Promise<number> => {
    const input = {
      session_id: `session-${++sessions}`,
      source: "compact",
      cwd: folder.path,
      transcript_path,
      last_assistant_message: "A path makes it worth scanning: src/api/routes.ts ok",
    };
    const output = await processOf(
      folder,
      [Deno.execPath(), "run", "-A", "--no-config", ...args.length ? [V8_FLAGS] : [], repo.file(script), ...args],
      input,
    )();
    return Number(/VmHWM:\s*(\d+)/.exec(output)![1]) / 1_024;
  };
  const { floor, ...hooks } = await medians(7, {
    floor: peak("floor.js"),
    ...Object.fromEntries(
      ["session-start", "stop", "session-end"].map((event) => [event, peak("ours.js", "hook", event)]),
    ),
  });
  row("peak of the floor", mb(floor));
  for (const [event, size] of Object.entries(hooks)) {
    row(`peak of ${event}, 800 MB transcript`, mb(size), `+${mb(size - floor)} ${against("+15", size - floor <= 15)}`);
  }

  const server = await folder.server();
  const calls = Object.values(hookCalls(new Talk(folder, "session-long", server)));
  const resident = (): number => residentSize(folder, server.child.pid);
  for (const total of [10_000, 20_000, 30_000]) {
    for (let done = 0; done < 10_000; done += calls.length) for (const call of calls) await call();
    row(`server after ${total.toLocaleString("en")} hook calls`, mb(resident()), against("100", resident() <= 100));
  }
}
