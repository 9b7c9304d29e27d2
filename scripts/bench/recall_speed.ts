import { BIN, type Folder, sleep } from "../../tests/support/sandbox.ts";
import { inDailyUse, withNoHandoff } from "./fixtures.ts";
import { against, floorOf, medians, ms, processOf, ratio, residentSize, row } from "./measure.ts";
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
    /** In a conversation that has had a prompt and has read a file, as most have. */
    const step = (event: string, fields: object) => async (): Promise<number> => {
      const who = await started();
      await server.hook("user-prompt", { ...who, prompt: set.tasks[20].short });
      await server.hook("file-read", { ...who, file_path: folder.file("src/mail/store.ts") });
      const start = performance.now();
      await server.hook(event, { ...who, ...fields });
      return performance.now() - start;
    };
    const startIn = (where: Folder) => () =>
      processOf(where, [BIN, "hook", "session-start"], { session_id: `session-${++n}`, cwd: where.path }, "(active)")();
    const asProcess = (who: object): Promise<string> =>
      processOf(folder, [BIN, "hook", "user-prompt"], { ...who, prompt }, "recalls")();
    const laterPrompt = async (): Promise<number> => {
      const who = await started();
      await server.hook("user-prompt", { ...who, prompt: "continue" });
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
      edit: step("file-edited", { file_path: folder.file("src/mail/store.ts"), new_string: EDIT }),
      hugeEdit: step("file-edited", { file_path: folder.file("src/mail/store.ts"), new_string: MEGABYTE }),
      carried: step("file-edited", {
        file_path: folder.file("src/mail/store.ts"),
        new_string: EDIT,
        unread: MEGABYTE,
      }),
      command: step("branch-check", { command: "bun test src/mail/store.test.ts && git status --short" }),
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
    ratio("that, against a small edit that carries 1 MB unread", t.hugeEdit, t.carried, "that", 1.1);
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
