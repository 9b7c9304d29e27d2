// Recall on a real memory: a JSON file of `memories` ({ text }, oldest first) and `tasks` ({ short, long, wanted }).
import { BIN, type Folder, sleep } from "../../tests/support/sandbox.ts";
import { IDLE_PROMPTS } from "../../tests/support/idle_prompts.ts";
import { inDailyUse } from "./fixtures.ts";
import { against, floorOf, medians, ms, processOf, ratio, residentSize, row } from "./measure.ts";

export interface RecallSet {
  memories: { text: string }[];
  tasks: { short: string; long: string; wanted: number[] }[];
}

export function recallSet(): RecallSet | undefined {
  const path = Deno.env.get("BENCH_MEMORY");
  if (!path) row("skipped: give the path of a memory's JSON file", "");
  return path ? JSON.parse(Deno.readTextFileSync(path)) : undefined;
}

/** A project with these texts as main's decisions. Each further copy has its own words, as a larger memory would. */
export function projectWith(repo: Folder, name: string, memories: RecallSet["memories"], copies = 1): Folder {
  const folder = repo.at(`../${name}`, { THREADMIND_JOURNAL: "false" });
  folder.git("init", "-q");
  folder.tm("init", "App");
  const entries = Array.from(
    { length: copies },
    (_, copy) => memories.map(({ text }) => `- ${text.trim().replace(/\n+/g, "\n  ")}${copy ? ` (copy${copy})` : ""}`),
  ).flat();
  folder.write(".threadmind/threads/app/main.md", `\n## Decisions\n\n${entries.join("\n")}\n`, { append: true });
  folder.commit();
  return folder;
}

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();
const percent = (count: number, of: number): string => `${(100 * count / of).toFixed(1)}%`;

export async function recall(repo: Folder): Promise<void> {
  const set = recallSet();
  if (!set) return;
  const { memories, tasks } = set;
  let sessions = 0;
  const asker = async (folder: Folder) => {
    const server = await folder.server();
    return async (prompt: string): Promise<{ start: string; recalled: string }> => {
      const who = { session_id: `session-${++sessions}`, cwd: folder.path };
      const { context: start } = await server.hook("session-start", { ...who, source: "startup" });
      return { start, recalled: (await server.hook("user-prompt", { ...who, prompt })).context ?? "" };
    };
  };
  const ask = await asker(projectWith(repo, "real", memories));
  for (const [form, name] of [["short", "title"], ["long", "full text"]] as const) {
    let [hits, longest] = [0, 0];
    for (const task of tasks) {
      const { start, recalled } = await ask(task[form]);
      const given = oneLine(start + recalled);
      if (task.wanted.some((i) => given.includes(oneLine(memories[i].text).slice(0, 80)))) hits++;
      longest = Math.max(longest, recalled.length);
    }
    const verdict = `${against("85%", hits >= 0.85 * tasks.length)}, at most ${longest} characters`;
    row(`a wanted item arrives, by ${name}`, percent(hits, tasks.length), verdict);
  }
  // The newest items come with the start, so the smaller memory is one that doesn't quite fit there.
  const sizes = { "40 items": await asker(projectWith(repo, "few", memories.slice(0, 40))), "all": ask };
  for (
    const [name, askOf] of Object.entries({
      ...sizes,
      "ten times as many": await asker(projectWith(repo, "many", memories, 10)),
    })
  ) {
    let count = 0;
    for (const prompt of IDLE_PROMPTS) if ((await askOf(prompt)).recalled) count++;
    row(
      `idle or unrelated prompts that recall, ${name}`,
      `${count} of ${IDLE_PROMPTS.length}`,
      against("5%", count <= IDLE_PROMPTS.length / 20),
    );
  }
}

export async function recallSpeed(repo: Folder): Promise<void> {
  const set = recallSet();
  if (!set) return;
  const goals = [[1, { start: 1.7, server: 0.5, process: 2.5 }], [10, {
    start: 2.5,
    server: 1.2,
    process: 4,
  }]] as const;
  for (const [copies, goal] of goals) {
    const folder = await inDailyUse(
      projectWith(repo, `copies-${copies}`, set.memories, copies).with({ THREADMIND_JOURNAL: "true" }),
    );
    const server = await folder.server();
    let n = 0;
    const started = async (): Promise<object> => {
      const who = { session_id: `session-${++n}`, cwd: folder.path };
      await server.hook("session-start", { ...who, source: "startup" });
      return who;
    };
    const timed = (run: (who: object) => Promise<unknown>) => async (): Promise<number> => {
      const who = await started();
      const start = performance.now();
      await run(who);
      return performance.now() - start;
    };
    const prompt = set.tasks[20].long;
    const first = await timed((who) => server.hook("user-prompt", { ...who, prompt }))();
    const t = await medians(31, {
      floor: floorOf(repo),
      start: () =>
        processOf(
          folder,
          [BIN, "hook", "session-start"],
          { session_id: `session-${++n}`, cwd: folder.path },
          "(active)",
        )(),
      server: timed((who) => server.hook("user-prompt", { ...who, prompt })),
      process: timed((who) => processOf(folder, [BIN, "hook", "user-prompt"], { ...who, prompt }, "recalls")()),
      file: timed((who) => server.hook("file-read", { ...who, file_path: folder.file("src/unknown.ts") })),
    });
    const size = `${(copies * set.memories.length).toLocaleString("en")} items`;
    row("floor: an empty Deno script", ms(t.floor));
    ratio(`session-start, ${size}`, t.start, t.floor, "floor", goal.start);
    ratio(`a prompt with recall, in the server, ${size}`, t.server, t.floor, "floor", goal.server);
    ratio(`a prompt with recall, as a process, ${size}`, t.process, t.floor, "floor", goal.process);
    ratio(`a file that recalls nothing, ${size}`, t.file, t.floor, "floor", 0.2);
    row(`the first prompt, which builds the index, ${size}`, ms(first));
    const save = (): Promise<string> =>
      server.call("summary_update", { section: "decisions", content: `Settle question ${++n} by vote` });
    const after = await medians(11, {
      floor: floorOf(repo),
      save,
      next: timed((who) => server.hook("user-prompt", { ...who, prompt })),
    }, { rotates: false });
    if (copies === 1) ratio(`a save, in the server, ${size}`, after.save, after.floor, "floor", 3);
    else row(`a save, in the server, ${size}`, ms(after.save));
    row(`the prompt after a save, ${size}`, ms(after.next));
    const huge = timed((who) => server.hook("user-prompt", { ...who, prompt: prompt.padEnd(1 << 20, ` ${prompt}`) }));
    row(`a 1 MB prompt, in the server, ${size}`, ms((await medians(3, { huge })).huge));
    await sleep(1_000);
    const resident = residentSize(folder, server.child.pid);
    row(`the server after all that, ${size}`, `${resident.toFixed(1)} MB`, against("100", resident <= 100));
  }
}
