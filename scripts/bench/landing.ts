import { BIN, type Folder } from "../../tests/support/sandbox.ts";
import { sentence } from "./fixtures.ts";
import { medians, ms, processOf, ratio, row } from "./measure.ts";

function addLanded(folder: Folder, i: number): void {
  const items = (count: number): string => Array.from({ length: count }, () => `- ${sentence(12)}`).join("\n");
  const header = `title: Thread ${i}\nparentId: main\nbranch: b${i}\nupdatedAt: ${
    new Date(1.7e12 + i * 1e6).toISOString()
  }`;
  const rule = i % 50 ? "" : `## Constraints\n\n${items(1)}\n\n`;
  folder.write(
    `.threadmind/threads/app/t${i}.md`,
    `---\n${header}\n---\n\n## Decisions\n\n${items(5)}\n\n${rule}## State\n\n${items(2)}\n`,
  );
}

/** A start on the trunk, where every thread has landed and none was ever merged. */
export async function landing(repo: Folder): Promise<void> {
  const counts = [10, 1_000, 10_000];
  const folders = counts.map((count) => {
    const folder = repo.at(`../landed-${count}`);
    folder.git("init", "-q");
    folder.tm("init", "App");
    for (let i = 0; i < count; i++) addLanded(folder, i);
    folder.commit();
    return folder;
  });
  let sessions = 0;
  const start = (folder: Folder) => (): Promise<string> =>
    processOf(
      folder,
      [BIN, "hook", "session-start"],
      { session_id: `session-${++sessions}`, cwd: folder.path },
      "item",
    )();
  const times = await medians(31, Object.fromEntries(counts.map((count, i) => [count, start(folders[i])])));
  row("session-start, 10 landed threads", ms(times[10]));
  for (const count of counts.slice(1)) {
    ratio(`session-start, ${count.toLocaleString("en")} landed threads`, times[count], times[10], "that", 1.5);
  }
  let added = 20_000;
  for (const [i, count] of counts.entries()) {
    const { time } = await medians(3, {
      async time() {
        addLanded(folders[i], ++added);
        folders[i].commit();
        const began = performance.now();
        await start(folders[i])();
        return performance.now() - began;
      },
    });
    row(
      `the first start after a pull, ${count.toLocaleString("en")} landed`,
      ms(time),
      `${(time / times[10]).toFixed(1)} x that`,
    );
  }
}
