import { writeSync } from "node:fs";
import { neverThrowing, send, serverCommand } from "../../install/relay.js";

const SOURCES = { startup: "startup", new: "clear", resume: "resume", fork: "fork" };
const OUR_TOOLS = "mcp__thread_mind__";
const CHECKED_TOOLS = ["bash", "powershell", "write", "edit"];
/** Pi compacts this far short of the model's window. */
const RESERVED_TOKENS = 16_384;

export default function (pi) {
  const [command, ...args] = serverCommand() ?? [];
  if (!command) return;
  neverThrowing(() => pi.registerMcpServer("thread-mind", { command, args, exposure: "direct" }))();

  const on = (event, handler) => pi.on(event, neverThrowing(handler));
  /** The latest answer since any compaction, and what is to come with the prompt that is starting. */
  let usage;
  let answer = "";
  const forPrompt = [];
  let isEnding = false;

  on("session_start", async ({ reason }, ctx) => {
    if (reason === "reload") return;
    const hasHistory = ctx.sessionManager.getBranch().some(({ message }) => message?.role === "user");
    const source = reason === "startup" && hasHistory ? "resume" : SOURCES[reason];
    const { context } = await tell(ctx, "session-start", { source });
    if (context) pi.sendMessage(messageOf(context));
  });

  on("input", async ({ text, source }, ctx) => {
    const reply = await tell(ctx, "user-prompt", { prompt: source === "extension" ? "" : text });
    if (reply.answer) {
      if (ctx.hasUI) ctx.ui.notify(reply.answer, "info");
      // Pi sends what an extension logs to stderr, which suits its JSON mode only.
      else if (ctx.mode === "print") writeSync(1, `${reply.answer}\n`);
      else console.error(reply.answer);
      return { action: "handled" };
    }
    if (reply.context && ctx.isIdle()) forPrompt.push(reply.context);
    else if (reply.context) pi.sendMessage(messageOf(reply.context));
  });

  on(
    "before_agent_start",
    () => forPrompt.length ? { message: messageOf(forPrompt.splice(0).join("\n\n")) } : undefined,
  );

  on("agent_end", () => void (isEnding = true));
  on("agent_start", () => void (isEnding = false));
  on("agent_settled", () => void (isEnding = false));

  on("message_end", ({ message }) => {
    if (message.role !== "assistant") return;
    const { input, output, cacheRead, cacheWrite } = message.usage;
    const promptTokens = input + cacheRead + cacheWrite;
    if (promptTokens) usage = { id: String(message.timestamp), promptTokens, tokens: promptTokens + output };
    answer = textOf(message.content);
  });

  on("tool_call", async ({ toolName: tool, toolCallId: call, input }, ctx) => {
    if (tool.startsWith(OUR_TOOLS)) await tell(ctx, "tool-call");
    if (!CHECKED_TOOLS.includes(tool)) return;
    const { refusal } = await tell(ctx, "before-tool", { tool, call, input });
    if (refusal) return { block: true, reason: refusal };
  });

  on("tool_result", async (event, ctx) => {
    const { toolName: tool, toolCallId: call, input, content, structuredContent, isError, parentToolCallId } = event;
    const { context } = await tell(ctx, "tool-used", {
      tool,
      call,
      input,
      hasFailed: isError || Boolean(structuredContent?.exit_code),
      output: textOf(content).slice(-20_000),
      isNested: Boolean(parentToolCallId),
      usage,
    });
    if (context) return { content: [...content, { type: "text", text: context }], structuredContent };
  });

  on("agent_before_settle", async ({ outcome, entries }, ctx) => {
    if (outcome !== "completed") return;
    const compactsAt = ctx.model.contextWindow - RESERVED_TOKENS;
    const { reminder } = await tell(ctx, "stop", { answer, usage, compactsAt });
    if (reminder) return { entries: [...entries, { type: "custom_message", ...messageOf(reminder) }], continue: true };
  });

  on("session_compact", async ({ compactionEntry: { summary }, willRetry }, ctx) => {
    await tell(ctx, "post-compact", { summary });
    const { context } = await tell(ctx, "session-start", { source: "compact", usage });
    usage = undefined;
    // A message reaches the next request only if it is steered in, but that would make a turn that is ending go on.
    if (context) pi.sendMessage(messageOf(context), isEnding && !willRetry ? { triggerTurn: false } : {});
  });

  on("session_tree", async ({ oldLeafId }, ctx) => {
    const left = new Set(ctx.sessionManager.getBranch(oldLeafId).map(({ id }) => id));
    const lastKept = ctx.sessionManager.getBranch().findLast(({ id }) => left.has(id));
    await tell(ctx, "rewound", { since: lastKept?.timestamp ?? new Date(0) });
  });

  on("session_shutdown", async ({ reason }, ctx) => {
    if (reason !== "reload") await tell(ctx, "session-end", { reason, usage });
  });
}

async function tell(ctx, hook, fields) {
  const session = ctx.sessionManager.getSessionId();
  const reply = await send(hook, { session, cwd: ctx.cwd, isAttended: ctx.hasUI, ...fields });
  if (reply.notice && ctx.hasUI) ctx.ui.notify(reply.notice, "info");
  return reply;
}

function messageOf(content) {
  return { customType: "threadmind", content, display: false };
}

function textOf(content) {
  return content.filter(({ type }) => type === "text").map(({ text }) => text).join("\n");
}
