// Ordinary team situations, each against the same items in one tidy file.
import assert from "node:assert/strict";
import { BIN, type Folder } from "../../tests/support/sandbox.ts";
import { addConversations, sentence } from "./fixtures.ts";
import { medians, ms, processOf, ratio, row } from "./measure.ts";

const PROMPT = "How do the walrus tusks get measured?";
const WANTED = "- Walrus tusks are measured with calipers";
const HANDOFFS = ".git/threadmind/handoffs.json";
let sessions = 0;

function emptyProject(repo: Folder, name: string): Folder {
  const folder = repo.at(`../${name}`);
  folder.git("init", "-q");
  folder.tm("init", "App");
  return folder;
}

function groupsOfTen(count: number): string[] {
  const groups = Array.from({ length: count }, () => Array.from({ length: 10 }, () => `- ${sentence(8)}`).join("\n"));
  return [`${WANTED}\n${groups[0]}`, ...groups.slice(1)];
}

function inOneFile(repo: Folder, name: string, groups: readonly string[]): Folder {
  const folder = emptyProject(repo, name);
  folder.write(".threadmind/threads/app/main.md", `\n## Decisions\n\n${groups.join("\n")}\n`, { append: true });
  folder.commit();
  return folder;
}

function inLandedThreads(repo: Folder, name: string, groups: readonly string[]): Folder {
  const folder = emptyProject(repo, name);
  for (const [i, items] of groups.entries()) {
    const header = `title: Thread ${i}\nparentId: main\nbranch: b${i}\nupdatedAt: ${
      new Date(1.7e12 + i * 1e6).toISOString()
    }`;
    folder.write(`.threadmind/threads/app/t${i}.md`, `---\n${header}\n---\n\n## Decisions\n\n${items}\n`);
  }
  folder.commit();
  return folder;
}

/** The hooks of a new conversation in a folder. `before` runs between its start and the hook that is timed. */
async function hooksIn(folder: Folder, before = (): void => {}): Promise<Record<string, () => Promise<number>>> {
  const server = await folder.server();
  const asProcess = (event: string, input: object, expected = "") =>
    processOf(folder, [BIN, "hook", event], input, expected)();
  const prompt = async (who: object): Promise<void> => {
    assert.match((await server.hook("user-prompt", { ...who, prompt: PROMPT })).context, /calipers/);
  };
  const timed = (run: (who: object) => Promise<unknown>, prepare?: (who: object) => Promise<unknown>) => async () => {
    const who = { session_id: `session-${++sessions}`, cwd: folder.path };
    await server.hook("session-start", { ...who, source: "startup" });
    await prepare?.(who);
    before();
    const start = performance.now();
    await run(who);
    return performance.now() - start;
  };
  return {
    "a start": timed((who) => asProcess("session-start", { ...who, session_id: `session-${++sessions}` }, "(active)")),
    "a prompt, as a process": timed((who) => asProcess("user-prompt", { ...who, prompt: PROMPT }, "calipers")),
    "a prompt, in the server": timed(prompt),
    "a command after a recall": timed((who) => server.hook("branch-check", { ...who, command: "ls" }), prompt),
    "a file after a recall": timed(
      (who) => server.hook("file-read", { ...who, file_path: folder.file("a.ts") }),
      prompt,
    ),
  };
}

async function compare(
  what: string,
  rounds: number,
  ours: Folder,
  tidy: Folder,
  { commits = false } = {},
): Promise<void> {
  const [hooks, plain] = await Promise.all(
    [ours, tidy].map((folder) => hooksIn(folder, commits ? () => folder.commit() : undefined)),
  );
  for (const name of Object.keys(hooks)) {
    const t = await medians(rounds, { ours: hooks[name], tidy: plain[name] });
    ratio(`${what}: ${name}`, t.ours, t.tidy, `one file's ${ms(t.tidy)}`, 1.5);
  }
}

/** Threads that have all landed, and of which none was ever merged. */
export async function landing(repo: Folder): Promise<void> {
  for (const [count, rounds] of [[500, 21], [5_000, 5]]) {
    const groups = groupsOfTen(count);
    const landed = inLandedThreads(repo, `landed-${count}`, groups);
    await compare(`${count.toLocaleString("en")} landed`, rounds, landed, inOneFile(repo, `tidy-${count}`, groups));
  }
  const [few, many] = [100, 500].map((count) => {
    const folder = inLandedThreads(repo, `to-tidy-${count}`, groupsOfTen(count));
    const start = performance.now();
    assert.equal(folder.tm("tidy", "--yes", "--landed").match(/^Merged t\d+ into main/gm).length, count);
    return performance.now() - start;
  });
  ratio("tidy --landed, 500 threads", many, few, `100 threads' ${ms(few)}`, 6);
}

/** Rules on branches that aren't merged, under a trunk whose root thread has had a hundred commits since. */
export async function branches(repo: Folder): Promise<void> {
  const groups = groupsOfTen(50);
  const [shared, tidy] = [inOneFile(repo, "shared", groups), inOneFile(repo, "tidy", groups)];
  for (let i = 0; i < 20; i++) {
    shared.git("switch", "-qc", `rule-${i}`, "main");
    for (const folder of [shared, tidy]) folder.tm("save", "-t", "main", "-s", "constraints", `Rule ${i} binds`);
    shared.commit();
  }
  shared.git("switch", "-q", "main");
  for (let i = 0; i < 100; i++) {
    for (const folder of [shared, tidy]) {
      const file = ".threadmind/threads/app/main.md";
      folder.write(file, folder.read(file).replace(`${WANTED}\n`, `${WANTED}\n- ${sentence(8)}\n`));
      folder.commit();
    }
  }
  const start = performance.now();
  assert.equal(shared.tm("context").match(/not yet merged/g).length, 20);
  row("the first read after those commits, with no cache", ms(performance.now() - start));
  await compare("20 unmerged rules, after a commit", 15, shared, tidy, { commits: true });
}

/** A first prompt after a week of conversations which each carried on from the one before. */
export async function carryingOn(repo: Folder): Promise<void> {
  const groups = groupsOfTen(50);
  const attended = inOneFile(repo, "attended", groups);
  await addConversations(attended, 70, { allCarryOn: true });
  const unattended = inOneFile(repo, "unattended", groups).with({ THREADMIND_ATTENDED: "0" });
  const listings = attended.read(HANDOFFS);
  const firstPrompt = (folder: Folder, prompt: string, expected: string) => async (): Promise<number> => {
    // Or each round would follow the short conversations of the rounds before it.
    attended.write(HANDOFFS, listings);
    const who = { session_id: `session-${++sessions}`, cwd: folder.path };
    await folder.hook("session-start", { ...who, source: "startup" });
    const start = performance.now();
    await processOf(folder, [BIN, "hook", "user-prompt"], { ...who, prompt }, expected)();
    return performance.now() - start;
  };
  const prompts = [
    ['"continue"', "continue", "words so far"],
    ["a prompt on their subject", sentence(12), "words so far"],
    ["one on another subject", PROMPT, ""],
  ] as const;
  for (const [name, prompt, expected] of prompts) {
    const t = await medians(21, {
      attended: firstPrompt(attended, prompt, expected),
      unattended: firstPrompt(unattended, prompt, ""),
    });
    ratio(`after 70 conversations: ${name}`, t.attended, t.unattended, `an unattended one's ${ms(t.unattended)}`, 1.5);
  }
}
