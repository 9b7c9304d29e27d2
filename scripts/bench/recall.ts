// What recall finds in a real memory, and how often it speaks for nothing.
import { IDLE_PROMPTS } from "../../tests/support/idle_prompts.ts";
import { type Folder, ROOT } from "../../tests/support/sandbox.ts";
import { against, row } from "./measure.ts";
import { type EverydaySet, everydaySet, projectWith, type RecallSet, recallSet, type Step } from "./real_memory.ts";

/** What a new, unattended conversation is given at its start, with a prompt, and after a step. */
type Ask = (prompt: string, step?: Step) => Promise<{ start: string; byPrompt: string; byStep: string }>;

/** An item has arrived if this much of it has. */
const WHOLE = 380;

export async function recall(repo: Folder): Promise<void> {
  const [set, everyday] = [recallSet(), everydaySet()];
  if (!set || !everyday) return;
  const cued = set.memories.map(({ text }, i) => ({ text, findBy: everyday.findBy[i] }));
  const all = await askerOf(projectWith(repo, "cued", cued));
  await asks(all, set, everyday, { hasCues: true });
  await asks(await askerOf(projectWith(repo, "bare", set.memories)), set, everyday, { hasCues: false });
  await later(await askerOf(projectWith(repo, "earlier", cued.slice(0, everyday.knownBeforeLater))), set, everyday);
  await titles(all, set);
  // The newest items come with the start, so the smaller memory is one that doesn't quite fit there.
  await noise("40 items", await askerOf(projectWith(repo, "few", cued.slice(0, 40))));
  await noise(`${cued.length} items`, all);
}

async function askerOf(project: Folder): Promise<Ask> {
  const folder = project.with({ THREADMIND_JOURNAL: "true", THREADMIND_ATTENDED: "0" });
  const server = await folder.server();
  let sessions = 0;
  return async (prompt, step) => {
    const who = { session_id: `session-${++sessions}`, cwd: folder.path };
    const hook = async (event: string, fields: object): Promise<string> =>
      (await server.hook(event, { ...who, ...fields })).context ?? "";
    const start = await hook("session-start", { source: "startup" });
    const byPrompt = await hook("user-prompt", { prompt });
    if (!step) return { start, byPrompt, byStep: "" };
    const byStep = "command" in step
      ? await hook("branch-check", step)
      : await hook("file-edited", { file_path: folder.file(step.file), new_string: step.text });
    return { start, byPrompt, byStep };
  };
}

async function asks(ask: Ask, { memories }: RecallSet, { asks }: EverydaySet, { hasCues = true }): Promise<void> {
  let [early, hits] = [0, 0];
  for (const { wanted, prompt, step } of asks) {
    const { start, byPrompt, byStep } = await ask(prompt, step);
    if (has(start + byPrompt, memories[wanted])) early++;
    if (has(start + byPrompt + byStep, memories[wanted])) hits++;
  }
  const verdict = `${percent(early, asks.length)} before the step ${
    hasCues ? against("75%", hits >= 0.75 * asks.length) : ""
  }`;
  row(`asks that get their item, ${hasCues ? "with" : "without"} cues`, percent(hits, asks.length), verdict);
}

async function later(ask: Ask, { memories }: RecallSet, { later }: EverydaySet): Promise<void> {
  let [given, helpful, helped] = [0, 0, 0];
  for (const { prompt, helps } of later) {
    const { byPrompt } = await ask(prompt);
    const count = helps.filter((i) => has(byPrompt, memories[i])).length;
    given += byPrompt.match(/^- \[/gm)?.length ?? 0;
    helpful += count;
    if (count) helped++;
  }
  const helpable = later.filter(({ helps }) => helps.length).length;
  row(
    `of ${given} items given on later tasks, those that help`,
    percent(helpful, given),
    against("35%", helpful >= 0.35 * given),
  );
  row(
    `of ${helpable} tasks that an item helps, those that get one`,
    percent(helped, helpable),
    against("60%", helped >= 0.6 * helpable),
  );
}

/** An item shares the words of the task that it was written on, so this is only a guard. */
async function titles(ask: Ask, { memories, tasks }: RecallSet): Promise<void> {
  let hits = 0;
  for (const { short, wanted } of tasks) {
    const { start, byPrompt } = await ask(short);
    if (wanted.some((i) => has(start + byPrompt, memories[i]))) hits++;
  }
  row(
    "titles that get an item filed under them",
    percent(hits, tasks.length),
    against("70%", hits >= 0.7 * tasks.length),
  );
}

async function noise(size: string, ask: Ask): Promise<void> {
  const report = (name: string, count: number, of: number): void =>
    row(`${name} that recall, ${size}`, percent(count, of), against("10%", count <= of / 10));
  for (const [name, file] of [["other subjects", "other_subjects"], ["held out", "other_subjects_held_out"]]) {
    const cases = JSON.parse(Deno.readTextFileSync(`${ROOT}/tests/fixtures/recall/${file}.json`));
    let [prompts, steps] = [0, 0];
    for (const { prompt, step } of cases) {
      const { byPrompt, byStep } = await ask(
        prompt,
        step.includes("\n") ? { file: "src/new", text: step } : { command: step },
      );
      if (byPrompt.includes("recalls")) prompts++;
      if (byStep.includes("recalls")) steps++;
    }
    report(`${name}: prompts`, prompts, cases.length);
    report(`${name}: steps`, steps, cases.length);
  }
  let idle = 0;
  for (const prompt of IDLE_PROMPTS) if ((await ask(prompt)).byPrompt) idle++;
  report("idle prompts", idle, IDLE_PROMPTS.length);
}

function has(given: string, { text }: { text: string }): boolean {
  const oneLine = (words: string): string => words.replace(/\s+/g, " ").trim();
  return oneLine(given).includes(oneLine(text).slice(0, WHOLE));
}

function percent(count: number, of: number): string {
  return `${(100 * count / of).toFixed(1)}%`;
}
