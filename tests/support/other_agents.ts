// The real agents besides Claude Code, each with the sandbox's HOME, a dummy key and a scripted model. Their spinners
// are off, since drawing those takes the time of the tests that run beside them.
import assert from "node:assert/strict";
import { join } from "pathe";
import { allText, startChatModel, startCodexModel, startGeminiModel } from "./other_models.ts";
import { endProcess, leavesNoProcess } from "./processes.ts";
import { ROOT, sleep } from "./sandbox.ts";
import { openTerminal } from "./terminal_ui.ts";

const KEY = "dummy-key-for-the-loopback-model";

export const CODEX = {
  name: "codex",
  title: "Codex",
  variable: "CODEX_BIN",
  startModel: startCodexModel,
  // For headless runs only: in the terminal, any of these would turn off the server that terminals share.
  args: ["--dangerously-bypass-hook-trust", "--sandbox", "danger-full-access"],
  /** Trusts the hooks, as its user is asked to at the first start. */
  async settle(ui, home) {
    if (home.read(".codex/config.toml").includes("trusted_hash")) return;
    await ui.wait("Hooks need review");
    // A key that comes as the question appears is lost.
    await ui.idle();
    await ui.keys("Down", "Enter");
    await ui.gone("Hooks need review");
    await ui.idle();
  },
  /** The shared server, and the process that keeps it up to date, outlive every terminal. */
  stop(home) {
    for (
      const file of home.files(".codex/app-server-daemon").filter((name) => name.endsWith(".pid")).sort().reverse()
    ) {
      endProcess(JSON.parse(home.read(file)).pid);
    }
  },
  headless: (prompt) => ["exec", prompt].flat(),
  ready: /›|Hooks need review/,
  conversationOf: (request) => request.input,
  configure(home, model, folder) {
    home.write(
      ".codex/config.toml",
      `model = "gpt-6-sol"
model_provider = "mock"
check_for_update_on_startup = false
model_context_window = 200000

[model_providers.mock]
name = "mock"
base_url = "${model.url}/v1"
wire_api = "responses"
supports_websockets = false

[features]
plugins = false

[analytics]
enabled = false

[tui]
animations = false

[projects.${JSON.stringify(folder.path)}]
trust_level = "trusted"
`,
    );
    return {};
  },
  shell: (cmd) => ({ tool: "exec_command", input: { cmd } }),
  read: (path) => CODEX.shell(`sed -n '1,80p' ${path}`),
  write: (path, line = "new") => ({
    tool: "apply_patch",
    input: `*** Begin Patch\n*** Add File: ${path}\n+${line}\n*** End Patch\n`,
  }),
  edit: (path, before, after) => ({
    tool: "apply_patch",
    input: `*** Begin Patch\n*** Update File: ${path}\n@@\n-${before}\n+${after}\n*** End Patch\n`,
  }),
  ours: (tool, input) => ({ tool, namespace: "mcp__thread_mind", input }),
  nearlyFull: 165_000,
  compact: "/compact",
  clear: "/clear",
};

export const GEMINI = {
  name: "gemini",
  title: "Gemini CLI",
  variable: "GEMINI_BIN",
  startModel: startGeminiModel,
  args: ["--approval-mode", "yolo"],
  headless: (prompt) => ["--prompt", prompt],
  ready: "Type your message",
  // It shows that before it runs the start's hook.
  settle: (ui) => ui.idle(),
  conversationOf: (request) => request.contents,
  configure(home, model) {
    home.write(
      ".gemini/settings.json",
      `{
  "security": { "auth": { "selectedType": "gemini-api-key" } },
  "model": { "name": "gemini-2.5-pro" },
  "privacy": { "usageStatisticsEnabled": false },
  "ui": { "showSpinner": false },
  "general": { "enableAutoUpdate": false }
}
`,
    );
    return {
      GEMINI_API_KEY: KEY,
      GOOGLE_GEMINI_BASE_URL: model.url,
      GEMINI_CLI_TRUST_WORKSPACE: "true",
    };
  },
  shell: (command) => ({ tool: "run_shell_command", input: { command } }),
  read: (file_path) => ({ tool: "read_file", input: { file_path } }),
  write: (file_path, line = "new") => ({ tool: "write_file", input: { file_path, content: `${line}\n` } }),
  edit: (file_path, old_string, new_string) => ({
    tool: "replace",
    input: { file_path, old_string, new_string, instruction: "Change it" },
  }),
  ours: (tool, input) => ({ tool: `mcp_thread-mind_${tool}`, input }),
  nearlyFull: 480_000,
  compact: "/compress",
  clear: "/clear",
};

export const COPILOT = {
  name: "copilot",
  title: "Copilot CLI",
  variable: "COPILOT_BIN",
  startModel: () => startChatModel(/<overview>/),
  args: ["--allow-all"],
  headless: (prompt) => ["-p", prompt],
  ready: "Do you trust the files",
  async settle(ui) {
    await ui.idle();
    await ui.keys("Enter");
    await ui.wait("1 server connected");
  },
  conversationOf: (request) => request.messages,
  configure: (_home, model) => ({
    // It unpacks itself there.
    XDG_CACHE_HOME: join(ROOT, ".cache/copilot-unpacked"),
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false",
    COPILOT_MODEL: "scripted",
    COPILOT_PROVIDER_BASE_URL: `${model.url}/v1`,
    COPILOT_PROVIDER_API_KEY: KEY,
    COPILOT_PROVIDER_MAX_PROMPT_TOKENS: "200000",
    COPILOT_PROVIDER_MAX_OUTPUT_TOKENS: "8000",
  }),
  shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
  read: (path) => ({ tool: "view", input: { path } }),
  write: (path, line = "new") => ({ tool: "create", input: { path, file_text: `${line}\n` } }),
  edit: (path, old_str, new_str) => ({ tool: "edit", input: { path, old_str, new_str } }),
  ours: (tool, input) => ({ tool: `thread-mind-${tool}`, input }),
  delegate: (prompt) => [{ tool: "task", input: { name: "part", description: "A part", agent_type: "task", prompt } }],
  nearlyFull: 150_000,
  compact: "/compact",
  clear: "/clear",
};

export const PI = {
  name: "pi",
  title: "Pi",
  variable: "PI_BIN",
  startModel: () => startChatModel(/<conversation>/),
  args: [],
  headless: (prompt) => ["-p", prompt],
  ready: "scripted",
  conversationOf: (request) => request.messages,
  configure(home, model) {
    const models = [{ id: "scripted", contextWindow: 200_000, maxTokens: 8_000 }];
    const mock = { baseUrl: `${model.url}/v1`, api: "openai-completions", apiKey: KEY, models };
    home.write(".pi/agent/models.json", JSON.stringify({ providers: { mock } }));
    // By default it keeps the last 20,000 tokens, and a test's conversation is shorter than that.
    const settings = { defaultProvider: "mock", defaultModel: "scripted", compaction: { keepRecentTokens: 1 } };
    home.write(".pi/agent/settings.json", JSON.stringify(settings));
    return { PI_OFFLINE: "1", PI_TELEMETRY: "0" };
  },
  shell: (command) => ({ tool: "bash", input: { command } }),
  read: (path) => ({ tool: "read", input: { path } }),
  write: (path, line = "new") => ({ tool: "write", input: { path, content: `${line}\n` } }),
  edit: (path, oldText, newText) => ({ tool: "edit", input: { path, edits: [{ oldText, newText }] } }),
  ours: (tool, input) => ({ tool: `mcp__thread_mind__${tool}`, input }),
  nearlyFull: 165_000,
  compact: "/compact",
  clear: "/new",
};

export const OPENCODE = {
  name: "opencode",
  title: "OpenCode",
  variable: "OPENCODE_BIN",
  startModel: () => startChatModel(/<template>/),
  args: ["run"],
  headless: (prompt) => [prompt],
  ready: "Ask anything",
  conversationOf: (request) => request.messages,
  configure(home, model, folder) {
    const mock = {
      npm: "@ai-sdk/openai-compatible",
      options: { baseURL: `${model.url}/v1`, apiKey: KEY },
      models: { scripted: { limit: { context: 200_000, output: 8_000 } } },
    };
    const settings = { model: "mock/scripted", enabled_providers: ["mock"], autoupdate: false, share: "disabled" };
    const schema = { $schema: "https://opencode.ai/config.json" };
    home.write(".config/opencode/opencode.json", JSON.stringify({ ...schema, ...settings, provider: { mock } }));
    home.write(".local/state/opencode/kv.json", JSON.stringify({ animations_enabled: false }));
    // As after its first start, which installs a package of its own before it loads any plugin.
    const packages = { "": { dependencies: { "@opencode-ai/plugin": "*" } } };
    home.write(".config/opencode/package-lock.json", JSON.stringify({ packages }));
    home.at(".config/opencode/node_modules");
    // Reading its own list of every provider's models takes a third of its time.
    home.write("models.json", "{}");
    return {
      PWD: folder.path,
      // At each start it unpacks libraries there, and leaves them.
      TMPDIR: home.at("tmp").path,
      OPENCODE_MODELS_PATH: home.file("models.json"),
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    };
  },
  shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
  read: (filePath) => ({ tool: "read", input: { filePath } }),
  write: (filePath, line = "new") => ({ tool: "write", input: { filePath, content: `${line}\n` } }),
  edit: (filePath, oldString, newString) => ({ tool: "edit", input: { filePath, oldString, newString } }),
  ours: (tool, input) => ({ tool: `thread-mind_${tool}`, input }),
  delegate: (prompt) => [{ tool: "task", input: { description: "A part", subagent_type: "general", prompt } }],
  nearlyFull: 170_000,
  compact: "/compact",
  clear: "/new",
};

/** Puts an agent on the user's PATH, with settings of the user's own and nothing of ours. */
export function install(agent, folder) {
  leavesNoProcess(folder.sandbox);
  const model = agent.startModel();
  folder.sandbox.cleanups.push(model.close);
  const home = folder.at(folder.sandbox.home);
  folder.sandbox.cleanups.push(() => agent.stop?.(home));
  const bin = folder.at(join(folder.sandbox.dir, `bin-${agent.name}`));
  const script = Deno.env.get(agent.variable) ?? assert.fail("Run this with `deno task test`, which fetches it.");
  Deno.symlinkSync(script, bin.file(agent.name));
  Deno.symlinkSync(Deno.env.get("AGENTS_NODE"), bin.file("node"));
  const host = folder.with({
    PATH: `${bin.path}:${folder.env.PATH}`,
    TERM: "xterm-256color",
    LANG: "C.UTF-8",
    NODE_COMPILE_CACHE: join(ROOT, ".cache/node-compiled"),
    ...agent.configure(home, model, folder),
  });
  const program = bin.file(agent.name);
  const textOf = (request) => allText(request && agent.conversationOf(request));

  return {
    model,
    host,
    textOf,

    /** One headless run. `first` and `last` are the conversation's text in its first and last requests. */
    async run(prompt, replies = [], { env = {}, args = [] } = {}) {
      const before = model.main.length;
      model.queue.push(...replies);
      const words = [...agent.args, ...args, ...agent.headless(prompt)];
      const options = { stdin: "null", signal: AbortSignal.timeout(120_000) };
      const { code, stdout, stderr } = await host.with(env).command(program, words, options).output();
      const [out, err] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
      assert.equal(code, 0, out + err);
      const requests = model.main.slice(before);
      return { out, err, requests, first: textOf(requests[0]), last: textOf(requests.at(-1)) };
    },

    /** Its terminal interface. */
    async open({ args = [], env = {}, columns } = {}) {
      const ui = await openTerminal(host.with(env), [program, ...args], { model, ready: agent.ready, columns });
      await agent.settle?.(ui, home);
      return withTurns(ui, textOf);
    },
  };
}

/** `turn` says something, and waits for the model's last reply to be shown. */
export function withTurns(ui, textOf) {
  const { model } = ui;
  ui.turn = async (prompt, ...replies) => {
    const before = model.main.length;
    const closing = {
      text: `Reply ${crypto.randomUUID().slice(0, 8)}`,
      ...replies.at(-1)?.tool ? {} : replies.pop(),
    };
    await ui.say(prompt, ...replies, closing);
    // Gemini CLI and Copilot CLI ask before an edit or a command.
    while (!(await ui.wait(new RegExp(`${closing.text}|Allow once|Do you want to`))).includes(closing.text)) {
      await ui.keys("Enter");
      await sleep(500);
    }
    await ui.idle();
    const requests = model.main.slice(before);
    return { requests, first: textOf(requests[0]), last: textOf(requests.at(-1)) };
  };
  return ui;
}

/** The agent, connected by `setup` alone. */
export function connected(agent, repo) {
  const installed = install(agent, repo);
  installed.host.tm("setup", "--yes", "--agent", agent.name);
  return installed;
}
