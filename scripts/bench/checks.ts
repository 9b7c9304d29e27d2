// What `before-tool` adds to every command and edit, with 200 checks.
import assert from "node:assert/strict";
import { detailsComment } from "../../src/markdown/details.ts";
import { BIN, type Folder } from "../../tests/support/sandbox.ts";
import { Talk } from "../../tests/support/transcript.ts";
import { inDailyUse, projectOf, sentence } from "./fixtures.ts";
import { floorOf, medians, ms, processOf, ratio, row } from "./measure.ts";

const PROGRAMS = ["git push", "npm run", "cargo", "docker", "kubectl"];
const STOPPED = "ThreadMind stopped this call";

/** Two of the commands are no rule's business, though one has a rule's words and so must be parsed. */
const UNRELATED = "ls -la src && deno test src/api/routes_test.ts | tail -20";
const MENTIONING = 'git add -A && git commit -m "Explain why git push task0 is not allowed"';
const FORBIDDEN = "git fetch && git push task0";

export async function checks(repo: Folder): Promise<void> {
  const folder = await withChecks(repo);
  const talk = new Talk(folder, "session-1", await folder.server());
  await talk.start();
  let calls = 0;
  const call = (tool_name: string, tool_input: object): object => ({
    tool_name,
    tool_input,
    tool_use_id: `call-${++calls}`,
  });
  const shell = (command: string): object => call("Bash", { command });
  const write = (content: string): object => call("Write", { file_path: folder.file("src/api/routes.ts"), content });
  const asProcess = (input: () => object, isStopped = false) => async (): Promise<void> => {
    const reply = await processOf(folder, [BIN, "hook", "before-tool"], { ...talk.who, ...input() })();
    assert.equal(reply.includes(STOPPED), isStopped, reply);
  };
  const inServer = (input: () => object, isStopped = false) => async (): Promise<void> => {
    const { out } = await talk.hook("before-tool", input());
    assert.equal(out.includes(STOPPED), isStopped, out);
  };
  // A repeat would pass, so each is a different command.
  const forbidden = (): object => shell(`${FORBIDDEN} branch${calls}`);
  const code = (bytes: number): string => "const total = items.map(priceOf).reduce(sum, 0);\n".repeat(bytes / 50);

  const t = await medians(61, {
    floor: floorOf(repo),
    unrelated: asProcess(() => shell(UNRELATED)),
    edit: asProcess(() => write(code(2_000))),
    parsed: asProcess(() => shell(MENTIONING)),
    stopped: asProcess(forbidden, true),
    serverUnrelated: inServer(() => shell(UNRELATED)),
    serverEdit: inServer(() => write(code(2_000))),
    serverParsed: inServer(() => shell(MENTIONING)),
    serverStopped: inServer(forbidden, true),
  });
  row("floor: an empty Deno script", ms(t.floor));
  ratio("process: a command that no check could match", t.unrelated, t.floor, "floor", 1.3);
  ratio("process: an edit that no check could match", t.edit, t.floor, "floor", 1.3);
  ratio("process: a command that is parsed, and passes", t.parsed, t.floor, "floor", 2);
  ratio("process: a command that is stopped", t.stopped, t.floor, "floor", 2);
  ratio("server: a command that no check could match", t.serverUnrelated, t.floor, "floor", 0.2);
  ratio("server: an edit", t.serverEdit, t.floor, "floor", 0.2);
  ratio("server: a command that is parsed, and passes", t.serverParsed, t.floor, "floor", 0.2);
  ratio("server: a command that is stopped", t.serverStopped, t.floor, "floor", 0.2);

  // What breaks the rule comes last, so that all of the input is read.
  const script = (bytes: number): string => `${UNRELATED}\n`.repeat(bytes / UNRELATED.length);
  const inputs = {
    "a command": (bytes: number): object => shell(`${script(bytes)}${FORBIDDEN} branch${calls}`),
    "an edit": (bytes: number): object =>
      call("Write", { file_path: folder.file(`src/new${calls}.ts`), content: `${code(bytes)}legacyCall2()\n` }),
  };
  for (const [name, inputOf] of Object.entries(inputs)) {
    const { small, large } = await medians(7, {
      small: asProcess(() => inputOf(100_000), true),
      large: asProcess(() => inputOf(1_000_000), true),
    });
    ratio(`process: ${name} of 1 MB`, large, small, "100 KB", 10);
  }
}

async function withChecks(repo: Folder): Promise<Folder> {
  const folder = projectOf(repo, "checked", 10);
  const rules = Array.from({ length: 200 }, (_, i) => {
    const check = [
      { neverRun: [`${PROGRAMS[i % PROGRAMS.length]} task${i}`] },
      { neverEdit: [`generated${i}/**`] },
      { neverWrite: [`legacyCall${i}(`] },
    ][i % 3];
    return `- ${sentence(10)} ${detailsComment({ check })}\n`;
  });
  const file = ".threadmind/threads/app/main.md";
  folder.write(file, folder.read(file).replace("## Constraints\n\n", (heading: string) => heading + rules.join("")));
  folder.commit();
  await inDailyUse(folder);
  return folder;
}
