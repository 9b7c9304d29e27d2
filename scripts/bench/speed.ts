import { HOSTS } from "../../src/hosts/registry.ts";
import { BIN, type Folder } from "../../tests/support/sandbox.ts";
import { TOKEN } from "../../tests/support/secrets.ts";
import { Talk, usage } from "../../tests/support/transcript.ts";
import { addConversations, inDailyUse, projectOf, sentence, transcriptOf, withNoHandoff } from "./fixtures.ts";
import { floorOf, medians, ms, processOf, ratio, row } from "./measure.ts";

export const PEER = { name: "ccstatusline", version: "2.2.30" };

export async function processes(repo: Folder): Promise<void> {
  const [small, large, noted] = [
    projectOf(repo, "small", 10),
    projectOf(repo, "large", 10_000),
    projectOf(repo, "noted", 10),
  ];
  const [short, long] = [transcriptOf(repo, 1), transcriptOf(repo, 100)];
  for (let i = 0; i < 500; i++) {
    const name = `${["main", "api", "leaf"][i % 3]}.20260101T000000${String(i).padStart(3, "0")}Z-0000.md`;
    noted.write(
      `.threadmind/notes/app/${name}`,
      `---\nauthor: bo\nbranch: b${i}\ntime: 2026-01-01T00:00:00.000Z\n---\n\n## Decisions\n\n- ${sentence(12)}\n`,
    );
  }
  const busy = projectOf(repo, "busy", 10);
  await addConversations(busy, 70, { allCarryOn: true });
  for (const folder of [small, large, noted]) await inDailyUse(folder);
  let sessions = 0;
  const start = (folder: Folder, transcript_path: string) => (): Promise<string> =>
    processOf(folder, [BIN, "hook", "session-start"], {
      session_id: `session-${++sessions}`,
      source: "startup",
      cwd: folder.path,
      transcript_path,
    }, "Leaf (active)")();
  const input = (folder: Folder, transcript_path: string): object => ({
    ...{ session_id: "status", cwd: folder.path, transcript_path, model: { id: "m", display_name: "Model" } },
    context_window: usage(120_000, 30),
  });
  const status = (folder: Folder, transcript: string): () => unknown =>
    processOf(folder, [BIN, "status-line"], input(folder, transcript), "ctx 30%");
  const statusAfterChange = async (): Promise<number> => {
    const caches = small.files(".git/threadmind/cache").filter((file) => file.includes("/status-"));
    for (const file of caches) Deno.removeSync(small.file(file));
    const start = performance.now();
    await status(small, short)();
    return performance.now() - start;
  };
  const peer = (transcript: string): () => unknown =>
    processOf(
      small.with({ PATH: Deno.env.get("PATH") }),
      ["node", `${Deno.env.get("BENCH_PEER")}/dist/ccstatusline.js`],
      input(small, transcript),
      "Model",
    );
  for (const [folder, transcript] of [[small, short], [large, long]] as const) {
    await folder.hook("session-start", { ...input(folder, transcript), source: "startup" });
  }

  const t = await medians(91, {
    floor: floorOf(repo),
    start: start(small, short),
    startClear: start(withNoHandoff(small), short),
    status: status(small, short),
    statusAfterChange,
    startLarge: start(large, long),
    statusLarge: status(large, long),
    startNoted: start(noted, short),
    startBusy: start(busy, short),
  });
  row("floor: an empty Deno script", ms(t.floor));
  ratio("session-start, 10 threads, 1 MB", t.start, t.floor, "floor", 1.5);
  ratio("the same, with nothing to hand over", t.startClear, t.floor, "floor", 1.5);
  ratio("status-line, 10 threads, 1 MB", t.status, t.floor, "floor", 1.3);
  row(
    "the same, when its own cache is outdated",
    ms(t.statusAfterChange),
    `${(t.statusAfterChange / t.floor).toFixed(2)} x floor`,
  );
  ratio("session-start, 10,000 threads, 100 MB", t.startLarge, t.start, "small", 1.2);
  ratio("status-line, 10,000 threads, 100 MB", t.statusLarge, t.status, "small", 1.2);
  ratio("session-start, 500 waiting notes", t.startNoted, t.start, "small", 2);
  ratio("session-start, after 70 unsaved conversations", t.startBusy, t.start, "small", 2);
  for (const [size, transcript] of [[1, short], [100, long]] as const) {
    const { ours, theirs, floor } = await medians(9, {
      floor: floorOf(repo),
      ours: status(small, transcript),
      theirs: peer(transcript),
    });
    row(
      `${PEER.name} ${PEER.version}, ${size} MB`,
      ms(theirs),
      `ours ${(theirs / ours).toFixed(1)} x faster; the floor ${(theirs / floor).toFixed(1)} x`,
    );
  }
}

/** Every event as a working day has it, in order, each call with new text. */
export function hookCalls(talk: Talk): Record<string, () => Promise<unknown>> {
  let n = 0;
  return {
    "user-prompt": () => talk.hook("user-prompt", { prompt_id: `p${++n}`, prompt: `${sentence(60)} ${TOKEN}` }),
    "tool-call": () => talk.hook("tool-call", { tool_use_id: `t${n}` }),
    "file-edited": () =>
      talk.hook("file-edited", { tool_use_id: `e${n}`, file_path: talk.folder.file(`src/file${n % 30}.ts`) }),
    "branch-check": () =>
      talk.hook("branch-check", { tool_use_id: `b${n}`, command: `npm test -- src/api/routes_${n}.ts` }),
    "stop":
      () => (talk.answer(120_000 + n),
        talk.hook("stop", { prompt_id: `p${n}`, last_assistant_message: `${sentence(60)} src/api/routes.ts ok` })),
    "pre-compact": () => talk.hook("pre-compact"),
    "session-start": () => talk.start("compact"),
    "post-compact": () => talk.hook("post-compact", { compact_summary: `${sentence(1_000)} ${TOKEN}` }),
    "session-end": () => talk.hook("session-end", { reason: "clear" }),
    "mod-status": () => talk.hook("mod-status", { tokens: 120_000 + n }),
  };
}

export async function server(repo: Folder): Promise<void> {
  const folder = projectOf(repo, "small", 10);
  const talk = new Talk(folder, "session-1", await folder.server());
  Deno.renameSync(transcriptOf(repo, 100), talk.path);
  const launch = (host: string) => async (): Promise<number> => {
    const start = performance.now();
    const { client, end } = await folder.server({ args: ["mcp", "--host", host] });
    await client.listTools();
    const time = performance.now() - start;
    await end();
    return time;
  };
  const close = async (): Promise<number> => {
    const { end } = await folder.server();
    const start = performance.now();
    await end();
    return performance.now() - start;
  };
  const hosts = HOSTS.map(({ name }) => name);
  const ready = await medians(41, {
    floor: floorOf(repo),
    ...Object.fromEntries(hosts.map((host) => [host, launch(host)])),
  });
  for (const host of hosts) ratio(`server start to its list of tools, ${host}`, ready[host], ready.floor, "floor", 3);
  const { floor, stopped, ...hooks } = await medians(41, { floor: floorOf(repo), stopped: close, ...hookCalls(talk) }, {
    rotates: false,
  });
  row("floor: an empty Deno script", ms(floor));
  ratio("server exit once its input closes", stopped, floor, "floor", 1);
  for (const [event, time] of Object.entries(hooks)) {
    ratio(`${event} through the tool, 100 MB`, time, floor, "floor", event === "user-prompt" ? 0.5 : 0.2);
  }
}
