import process from "node:process";
import { neverThrowing, send, serverCommand } from "../../install/relay.js";

const OUR_TOOLS = "thread-mind_";
const CHECKED_TOOLS = ["bash", "write", "edit", "apply_patch"];
/** OpenCode compacts short of the model's limit by its longest answer, or by this if that is less. */
const MOST_RESERVED_TOKENS = 32_000;
const NOTICE_MS = 15_000;
const FORK_TITLE = /\(fork #\d+\)$/;

export function ThreadMind({ client, directory }) {
  const command = serverCommand();
  if (!command) return {};
  const isAttended = !process.argv.includes("run");
  const sessions = new Map();
  /** The main session that had the last prompt, and the work on events, which OpenCode doesn't wait for. */
  let latest;
  let events = Promise.resolve();

  function sessionOf(id) {
    if (!sessions.has(id)) sessions.set(id, { id, source: "resume", promptTimes: new Map() });
    return sessions.get(id);
  }

  /** A subagent's work is that of the main session above it. */
  function ask(session, hook, fields) {
    let main = session;
    while (main.parent) main = sessionOf(main.parent);
    const subagent = main === session ? undefined : session.id;
    return send(hook, { session: main.id, subagent, cwd: directory, isAttended, ...fields });
  }

  /** As `ask`, where there is no message to put a notice in. */
  async function tell(session, hook, fields) {
    const reply = await ask(session, hook, fields);
    const body = { message: reply.notice, variant: "info", duration: NOTICE_MS };
    if (reply.notice && isAttended) client.tui.showToast({ body }).catch(() => {});
    return reply;
  }

  /** `/new` is told by nothing but a new session after one that is at rest. */
  async function start(session) {
    session.hasStarted = true;
    const isCleared = session.source === "startup" && latest && !latest.isBusy;
    const source = isCleared ? "clear" : session.source;
    const predecessor = isCleared || source === "fork" ? latest?.id : undefined;
    return (await tell(session, "session-start", { source, predecessor })).context;
  }

  async function onPrompt({ sessionID }, { message, parts }) {
    await events;
    const session = sessionOf(sessionID);
    const prompt = session.command ?? typedIn(parts, isAttended);
    if (prompt === session.reminder) return beginWork(session);
    Object.assign(session, { command: undefined, settings: message });
    /** Parts are ordered by their ids. Only the model gets a synthetic one, and only the user an ignored one. */
    const add = (text, kind) => {
      const id = `${parts.at(-1).id}z`;
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", text, [kind]: true });
    };
    if (session.parent) return add((await tell(session, "subagent-start", { prompt })).context, "synthetic");
    if (!session.hasStarted) add(await start(session), "synthetic");
    latest = session;
    session.promptTimes.set(message.id, new Date());
    const { context, notice, answer } = await ask(session, "user-prompt", { prompt });
    if (answer) parts.filter(isTyped).forEach((part) => part.ignored = true);
    add(context, "synthetic");
    if (context) session.afterCompaction = undefined;
    if (isAttended) add(answer ?? notice, "ignored");
    else if (answer) console.log(answer);
    if (answer) session.isAnswered = true;
    else beginWork(session);
  }

  async function onIdle(session) {
    const { isBusy, wasStopped, text: answer, usage, compactsAt, settings } = session;
    Object.assign(session, { isBusy: false, wasStopped: false, needsRequest: false });
    if (!isBusy || wasStopped) return;
    const { reminder } = await tell(session, "stop", { answer, usage, compactsAt });
    if (!reminder) return;
    session.reminder = reminder;
    const body = { agent: settings.agent, model: settings.model, parts: [{ type: "text", text: reminder }] };
    client.session.promptAsync({ path: { id: session.id }, body }).catch(() => {});
  }

  /** No message follows in which the memory could stay, so until a prompt brings it, it goes with each request. */
  async function onCompacted(session) {
    await tell(session, "post-compact", { summary: session.text });
    const fields = { source: "compact", usage: session.usage, isTentative: true };
    session.usage = undefined;
    session.afterCompaction = (await tell(session, "session-start", fields)).context;
  }

  function onMessage(session, { id, role, summary, error, tokens }) {
    if (role !== "assistant" || summary) return;
    session.wasStopped = Boolean(error);
    const promptTokens = tokens.input + tokens.cache.read + tokens.cache.write;
    if (promptTokens) session.usage = { id, promptTokens, tokens: promptTokens + tokens.output + tokens.reasoning };
  }

  async function onEvent({ type, properties: { info, sessionID, messageID } }) {
    if (type === "session.created") {
      const source = FORK_TITLE.test(info.title) ? "fork" : "startup";
      Object.assign(sessionOf(info.id), { source, parent: info.parentID });
    }
    if (type === "message.updated") onMessage(sessionOf(info.sessionID), info);
    if (type === "session.idle") await onIdle(sessionOf(sessionID));
    if (type === "session.compacted") await onCompacted(sessionOf(sessionID));
    const since = type === "message.removed" && sessionOf(sessionID).promptTimes.get(messageID);
    if (since) await tell(sessionOf(sessionID), "rewound", { since });
  }

  const refusalOf = neverThrowing(async ({ tool, sessionID, callID: call }, { args: input }) => {
    const session = sessionOf(sessionID);
    session.needsRequest = true;
    if (tool.startsWith(OUR_TOOLS)) await tell(session, "tool-call");
    if (CHECKED_TOOLS.includes(tool)) return (await tell(session, "before-tool", { tool, call, input })).refusal;
  });

  const hooks = {
    config(config) {
      config.mcp = { "thread-mind": { type: "local", command }, ...config.mcp };
    },
    event({ event }) {
      events = events.then(() => neverThrowing(onEvent)(event));
    },
    "command.execute.before"({ sessionID, command: name, arguments: words }) {
      sessionOf(sessionID).command = `/${name} ${words}`.trim();
    },
    "chat.message": onPrompt,
    async "experimental.chat.system.transform"({ sessionID }, { system }) {
      await events;
      const session = sessionOf(sessionID);
      // A prompt can be kept from the model only by interrupting its turn, which must spare other work.
      if (session.needsRequest) session.isAnswered = false;
      if (session.isAnswered) await client.session.abort({ path: { id: sessionID } });
      if (session.afterCompaction) system.push(session.afterCompaction);
    },
    "chat.params"({ sessionID, agent, model: { limit } }) {
      const session = sessionOf(sessionID);
      if (agent !== session.settings?.agent) return;
      session.needsRequest = false;
      session.compactsAt = (limit.input ?? limit.context) - Math.min(limit.output, MOST_RESERVED_TOKENS);
    },
    "experimental.text.complete"({ sessionID }, { text }) {
      sessionOf(sessionID).text = text;
    },
    async "tool.execute.after"({ tool, sessionID, callID: call, args: input }, result) {
      const session = sessionOf(sessionID);
      const exit = result.metadata?.exit;
      const { context } = await tell(session, "tool-used", {
        tool,
        call,
        input,
        hasFailed: typeof exit === "number" ? exit !== 0 : undefined,
        output: result.output?.slice(-20_000),
        // It is of the answer before this one, which a save has made stale.
        usage: tool.startsWith(OUR_TOOLS) ? undefined : session.usage,
      });
      if (context && result.content) result.content.push({ type: "text", text: context });
      else if (context) result.output += `\n\n${context}`;
    },
    async "experimental.session.compacting"({ sessionID }, { context }) {
      const session = sessionOf(sessionID);
      Object.assign(session, { afterCompaction: undefined, isAnswered: false });
      const { brief } = await tell(session, "pre-compact", { usage: session.usage });
      if (brief) context.push(brief);
    },
    async dispose() {
      await events;
      const started = [...sessions.values()].filter(({ hasStarted }) => hasStarted);
      await Promise.all(started.map((session) => tell(session, "session-end", { usage: session.usage })));
    },
  };

  return {
    ...Object.fromEntries(Object.entries(hooks).map(([name, hook]) => [name, neverThrowing(hook)])),
    async "tool.execute.before"(call, output) {
      const refusal = await refusalOf(call, output);
      // This is how OpenCode is told to refuse.
      if (refusal) throw new Error(refusal);
    },
  };
}

/** `needsRequest` holds while a prompt or a tool's result waits to go to the model. */
function beginWork(session) {
  Object.assign(session, { isBusy: true, needsRequest: true, isAnswered: false, text: "" });
}

/** `opencode run` puts quotes around each argument that has a space. */
function typedIn(parts, isAttended) {
  const text = parts.filter(isTyped).map((part) => part.text).join("\n");
  return isAttended ? text : text.replace(/^"(.*)"\s*$/s, (_, inner) => inner.replaceAll('\\"', '"'));
}

function isTyped({ type, synthetic }) {
  return type === "text" && !synthetic;
}
