import { sumOf } from "../../src/util/lists.ts";
import { BIN, type Folder, sleep } from "../../tests/support/sandbox.ts";
import { inDailyUse, withNoHandoff } from "./fixtures.ts";
import { against, floorOf, medians, ms, processOf, ratio, residentSize, row } from "./measure.ts";
import { hooksAround, type ToolCall } from "./plugin_calls.ts";
import { projectWith, recallSet } from "./real_memory.ts";

const EDIT = `export function markRead(db: Database, id: string): void {
  const update = db.prepare("UPDATE messages SET read = 1 WHERE id = $id");
  if (!update.run({ $id: id }).changes) throw new MailError("No such message");
}
`;

const MEGABYTE = "".padEnd(1_000_000, EDIT);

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
    const file_path = folder.file("src/mail/store.ts");
    /** In a conversation that has had a prompt and has read a file, as most have. */
    const step = (call: ToolCall, timedHook: string) => async (): Promise<number> => {
      const who = await started();
      await server.hook("user-prompt", { ...who, prompt: set.tasks[20].short });
      await server.hook("file-read", { ...who, file_path });
      const times = new Map<string, number>();
      for (const [hook, fields] of hooksAround({ ...call, tool_use_id: `call-${n}` })) {
        const start = performance.now();
        await server.hook(hook, { ...who, ...fields });
        times.set(hook, performance.now() - start);
      }
      return timedHook === "all" ? sumOf([...times.values()], (time) => time) : times.get(timedHook)!;
    };
    const edit = (new_string: string): ToolCall => ({ tool_name: "Edit", tool_input: { file_path, new_string } });
    const command = "bun test src/mail/store.test.ts && git status --short";
    const startIn = (where: Folder) => () =>
      processOf(where, [BIN, "hook", "session-start"], { session_id: `session-${++n}`, cwd: where.path }, "(active)")();
    const asProcess = (who: object): Promise<string> =>
      processOf(folder, [BIN, "hook", "user-prompt"], { ...who, prompt }, "recalls")();
    const laterPrompt = async (): Promise<number> => {
      const who = await started();
      await server.hook("user-prompt", { ...who, prompt: "Go on with the brochure about otters" });
      const start = performance.now();
      await asProcess(who);
      return performance.now() - start;
    };
    const first = await timed((who) => server.hook("user-prompt", { ...who, prompt }))();
    const t = await medians(31, {
      floor: floorOf(repo),
      start: startIn(folder),
      startClear: startIn(withNoHandoff(folder)),
      server: timed((who) => server.hook("user-prompt", { ...who, prompt })),
      process: timed(asProcess),
      later: laterPrompt,
      edit: step(edit(EDIT), "file-edited"),
      pageEdit: step(edit(MEGABYTE.slice(0, 5_000)), "file-edited"),
      hugeEdit: step(edit(MEGABYTE), "file-edited"),
      aroundEdit: step(edit(EDIT), "all"),
      aroundHugeEdit: step(edit(MEGABYTE), "all"),
      command: step({ tool_name: "Bash", tool_input: { command } }, "branch-check"),
      file: timed((who) => server.hook("file-read", { ...who, file_path: folder.file("src/unknown.ts") })),
    });
    const size = `${(copies * set.memories.length).toLocaleString("en")} items`;
    row("floor: an empty Deno script", ms(t.floor));
    ratio(`session-start, ${size}`, t.start, t.floor, "floor", goal.start);
    ratio("the same, with nothing to hand over", t.startClear, t.floor, "floor", goal.start);
    ratio(`a prompt with recall, in the server, ${size}`, t.server, t.floor, "floor", goal.server);
    ratio(`a prompt with recall, as a process, ${size}`, t.process, t.floor, "floor", goal.process);
    ratio("the same, when it is not the first after a hand-off", t.later, t.floor, "floor", goal.process);
    ratio(`an edit, in the server, ${size}`, t.edit, t.floor, "floor", 0.5);
    ratio(`an edit of 1 MB, in the server, ${size}`, t.hugeEdit, t.floor, "floor", 0.5);
    ratio("that, against an edit of 5 KB", t.hugeEdit, t.pageEdit, "that", 1.1);
    for (const [what, time] of [["a small edit", t.aroundEdit], ["an edit of 1 MB", t.aroundHugeEdit]] as const) {
      row(`all three hooks around ${what}`, ms(time), `${(time / t.floor).toFixed(2)} x floor`);
    }
    ratio(`a command, in the server, ${size}`, t.command, t.floor, "floor", 0.5);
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
