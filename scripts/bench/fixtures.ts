import { type Folder, sleep } from "../../tests/support/sandbox.ts";
import { seeded } from "../../tests/support/team.ts";
import { answerRow } from "../../tests/support/transcript.ts";

const WORDS =
  "retry queue cache token route schema index worker timeout cursor session upload invoice search layout migrate deploy the a with for because never always use keep"
    .split(" ");
const { below, pick } = seeded(1);

export function sentence(words: number): string {
  return `${Array.from({ length: words }, () => pick(WORDS)).join(" ")} item${below(100_000)}`;
}

/** A committed project of this many threads, whose active one is three deep and describes a file. */
export function projectOf(repo: Folder, name: string, threads: number): Folder {
  const folder = repo.at(`../${name}`);
  folder.git("init", "-q");
  folder.write("README.md", "# App\n");
  folder.seed();
  const items = (count: number): string => Array.from({ length: count }, () => `- ${sentence(12)}`).join("\n");
  const summary = (): string =>
    `## Decisions\n\n${items(5)}\n\n## Constraints\n\n${items(2)}\n\n## State\n\n${items(2)}\n`;
  for (let i = 4; i < threads; i++) {
    const parent = i < 40 ? "main" : `t${4 + below(i >> 1)}`;
    const state = [`branch: b${i}`, "status: done", "status: done", "status: abandoned"][i % 4];
    const header = `title: Thread ${i}\nparentId: ${parent}\nupdatedAt: 2026-01-01T00:00:00.000Z\n${state}`;
    folder.write(`.threadmind/threads/app/t${i}.md`, `---\n${header}\n---\n\n${summary()}`);
  }
  folder.tm("create", "Leaf");
  for (const thread of ["main", "api", "leaf"]) folder.tm("save", "-t", thread, "--path", "README.md", summary());
  folder.commit();
  return folder;
}

/** A transcript of about this size: prompts, tool results and answers, the last at 120k tokens. */
export function transcriptOf(repo: Folder, megabytes: number): string {
  const path = `${repo.sandbox.dir}/transcript-${megabytes}.jsonl`;
  const timestamp = new Date().toISOString();
  const rows = (tokens: number, i: number): string =>
    [{ type: "user", timestamp, message: { role: "user", content: sentence(600) } }, {
      ...answerRow(`msg_${tokens}_${i}`, tokens),
      timestamp,
    }]
      .map((row) => `${JSON.stringify(row)}\n`).join("");
  let block = "";
  for (let i = 0; block.length < 1 << 20; i++) block += rows(100_000, i);
  for (let i = 0; i < megabytes; i++) repo.write(path, block, { append: true });
  repo.write(path, rows(120_000, 0), { append: true });
  return path;
}

/** Thirty full days of five conversations, with 100 prompts, 400 commands, 200 edits, 100 answers and three compactions in each. */
export function addJournal(folder: Folder): void {
  for (let day = 0; day < 30; day++) {
    const at = new Date(Date.now() - day * 86_400_000).toISOString();
    for (let conversation = 0; conversation < 5; conversation++) {
      const entries = Object.entries({ prompt: [20, 40], command: [80, 8], edit: [40, 2], answer: [20, 80] })
        .flatMap(([kind, [count, words]]) =>
          Array.from({ length: count! }, () => JSON.stringify({ at, thread: "app/leaf", kind, text: sentence(words!) }))
        );
      folder.write(`.git/threadmind/journal/${at.slice(0, 10)}-old-${day}-${conversation}.jsonl`, entries.join("\n"));
    }
    for (const n of [1, 2, 3]) {
      folder.write(
        `.git/threadmind/archive/${day}-${n}.md`,
        Array.from({ length: 60 }, () => `- ${sentence(25)}`).join("\n"),
      );
    }
  }
}

/** Attended conversations that end with their work unsaved. Each opens with "continue", or every third with a new subject. */
export async function addConversations(folder: Folder, count: number, { allCarryOn = false } = {}): Promise<void> {
  const server = await folder.server();
  for (let i = 0; i < count; i++) {
    const who = { session_id: `earlier-${i}`, cwd: folder.path };
    await server.hook("session-start", { ...who, source: "startup" });
    const opening = allCarryOn || i % 3 ? "continue" : `Translate the brochure about otter${i} habitats into Welsh`;
    await server.hook("user-prompt", { ...who, prompt: opening });
    for (let turn = 0; turn < 5; turn++) {
      await server.hook("user-prompt", { ...who, prompt: sentence(12) });
      await server.hook("file-edited", {
        ...who,
        tool_use_id: `e${turn}`,
        file_path: folder.file(`src/file${turn}.ts`),
      });
      await server.hook("branch-check", { ...who, tool_use_id: `b${turn}`, command: `npm test -- file${turn}` });
    }
    await server.hook("session-end", who);
  }
  await server.end();
}

/** A month of journal, and a week of attended conversations, none of which saved: each start has the most to hand over. */
export async function inDailyUse(folder: Folder): Promise<Folder> {
  addJournal(folder);
  // Work that began within two seconds of a commit makes every start ask git about it.
  await sleep(2_000);
  await addConversations(folder, 35);
  return folder;
}

/** A copy with all the same records. Work is handed over only in its own checkout, so there is none here. */
export function withNoHandoff(folder: Folder): Folder {
  const copy = folder.at(`${folder.path}-no-handoff`, folder.env);
  folder.exec("cp", "-a", ".", copy.path);
  return copy;
}
