import assert from "node:assert/strict";
import { join } from "pathe";
import { startModel, textOf } from "./model.ts";
import { leavesNoProcess } from "./processes.ts";
import { ROOT } from "./sandbox.ts";

export const PLUGIN = join(ROOT, "plugin");
const KEY = "sk-ant-dummy-key-for-the-loopback-model";

export function claudeBin() {
  return Deno.env.get("CLAUDE_BIN") ?? assert.fail("Run this with `deno task test`, which fetches Claude Code.");
}

/** A copy of the plugin whose hooks.json has been changed, as for a machine that doesn't run mods. */
export function pluginWith(folder, change) {
  const [from, to] = [folder.at(PLUGIN), folder.at(`${folder.sandbox.dir}/plugin-${crypto.randomUUID()}`)];
  for (const file of from.files().filter((name) => !name.includes("/types/"))) to.write(file, from.read(file));
  to.write("hooks/hooks.json", JSON.stringify(change(JSON.parse(from.read("hooks/hooks.json")))));
  return to.path;
}

/** A scripted model, and the folder with the whole environment of a Claude Code that talks to it. */
export function prepareHost(folder, { plugin = PLUGIN, args = [], allow = true } = {}) {
  leavesNoProcess(folder.sandbox);
  const model = startModel();
  folder.sandbox.cleanups.push(model.close);
  const state = join(folder.sandbox.home, ".claude.json");
  folder.write(
    state,
    JSON.stringify({
      ...folder.exists(state) && JSON.parse(folder.read(state)),
      hasCompletedOnboarding: true,
      theme: "dark",
      customApiKeyResponses: { approved: [KEY.slice(-20)], rejected: [] },
      projects: { [folder.path]: { hasTrustDialogAccepted: true } },
    }),
  );
  const host = folder.with({
    TERM: "xterm-256color",
    LANG: "C.UTF-8",
    TMPDIR: folder.sandbox.dir,
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
  });
  const tools = "Bash,Write,Edit,Agent,EnterWorktree,mcp__plugin_thread-mind_thread-mind__*,mcp__thread-mind__*";
  const flags = [...plugin ? ["--plugin-dir", plugin] : [], ...allow ? [`--allowedTools=${tools}`] : [], ...args];
  return { model, host, args: ["--permission-mode", "default", ...flags] };
}

/** The folder as a person works in it. A headless run is otherwise taken for a script's. */
export function attended(folder) {
  return folder.with({ THREADMIND_ATTENDED: "1" });
}

/** A headless conversation in the real Claude Code. */
export function startClaude(folder, options) {
  const { model, host, args } = prepareHost(folder, options);
  const stream = [
    "-p",
    "--verbose",
    "--input-format=stream-json",
    "--output-format=stream-json",
    "--include-hook-events",
  ];
  const child = host.command(claudeBin(), [...stream, ...args], { stdin: "piped", stdout: "piped" }).spawn();
  const input = child.stdin.getWriter();
  const output = jsonLines(child.stdout);
  const kill = async () => {
    try {
      child.kill("SIGKILL");
    } catch { /* It has ended already. */ }
    await child.status;
  };
  const end = async () => {
    await input.close().catch(() => {});
    const timer = setTimeout(kill, 5_000);
    await child.status;
    clearTimeout(timer);
  };
  folder.sandbox.cleanups.push(end);

  /** One turn, with the model's replies. `first` and `last` are the text of its first and last main requests. */
  async function say(content, ...replies) {
    const before = model.main.length;
    model.queue.push(...replies);
    await input.write(
      new TextEncoder().encode(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`),
    );
    const events = [];
    const timer = setTimeout(kill, 60_000);
    while (events.at(-1)?.type !== "result") {
      const { value, done } = await output.next();
      assert.ok(!done, `Claude Code ended during: ${content}`);
      events.push(value);
    }
    clearTimeout(timer);
    const requests = model.main.slice(before);
    return { events, requests, first: textOf(requests[0]), last: textOf(requests.at(-1)), result: events.at(-1) };
  }
  return { model, say, end, kill };
}

async function* jsonLines(stream) {
  let rest = "";
  for await (const text of stream.pipeThrough(new TextDecoderStream())) {
    const lines = (rest + text).split("\n");
    rest = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}
