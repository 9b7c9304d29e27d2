// Scripted models on loopback, in the protocols of the agents besides Claude Code.

/** Every string in a value, for finding text wherever the agent put it. */
export function allText(value) {
  if (typeof value === "string") return value;
  return value && typeof value === "object" ? Object.values(value).map(allText).join("\n") : "";
}

/**
 * `queue` holds the replies to the conversation's next requests, `main`: `{ text }` or `{ tool, input }`, with the
 * conversation's size as `tokens` if it changes. A request for a summary gets one, and the size falls. `intercept` may
 * answer a request first, such as a subagent's.
 */
function startModel({ sideReply, respond }) {
  const model = { queue: [], main: [], summaries: 0, tokens: 20_000 };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    if (request.method !== "POST") return Response.json({}, { status: 404 });
    const body = await request.json();
    let reply = sideReply(request.url, body) ?? model.intercept?.(body);
    if (reply?.isSummary) {
      model.summaries++;
      model.summariser = body;
      model.tokens = 15_000;
    } else if (!reply) {
      model.main.push(body);
      reply = model.queue.shift() ?? { text: "ok" };
      model.tokens = reply.tokens ?? model.tokens + 10;
    }
    return respond(request.url, reply, model.tokens, body);
  });
  return Object.assign(model, { url: `http://127.0.0.1:${server.addr.port}`, close: () => server.shutdown() });
}

function eventStream(events, ending = "") {
  const text = events.map((data) => `data: ${JSON.stringify(data)}\n\n`).join("");
  return new Response(text + ending, { headers: { "content-type": "text/event-stream" } });
}

export function startCodexModel() {
  return startModel({
    sideReply(_url, { input, text }) {
      if (allText(input.at(-1)).includes("CONTEXT CHECKPOINT")) return { text: "Summary.", isSummary: true };
      return text?.format ? { text: '{"title":"A title"}' } : undefined;
    },
    respond(_url, { text, tool, input, namespace }, tokens) {
      const id = crypto.randomUUID();
      const item = tool
        ? { type: "function_call", call_id: id, name: tool, namespace, arguments: JSON.stringify(input) }
        : { type: "message", role: "assistant", id, content: [{ type: "output_text", text }] };
      const usage = { input_tokens: tokens - 5, output_tokens: 5, total_tokens: tokens };
      const custom = typeof input === "string" && { type: "custom_tool_call", call_id: id, name: tool, input };
      return eventStream([
        { type: "response.created", response: { id } },
        { type: "response.output_item.done", item: custom || item },
        { type: "response.completed", response: { id, usage } },
      ]);
    },
  });
}

export function startGeminiModel() {
  return startModel({
    sideReply(url, { systemInstruction }) {
      if (url.includes("stream")) return undefined;
      const isSummary = allText(systemInstruction).includes("state_snapshot");
      return { text: isSummary ? "<state_snapshot>Summary.</state_snapshot>" : "{}", isSummary };
    },
    respond(url, { text, tool, input }, tokens) {
      if (url.includes("countTokens")) return Response.json({ totalTokens: 1_000 });
      const part = tool ? { functionCall: { name: tool, args: input } } : { text };
      const body = {
        candidates: [{ finishReason: "STOP", content: { role: "model", parts: [part] } }],
        usageMetadata: { promptTokenCount: tokens - 5, candidatesTokenCount: 5, totalTokenCount: tokens },
      };
      return url.includes("stream") ? eventStream([body]) : Response.json(body);
    },
  });
}

/** Chat Completions. A request with no tools is a side job, such as a title. */
export function startChatModel(asksForSummary) {
  return startModel({
    sideReply(_url, { tools, messages }) {
      const isSummary = asksForSummary.test(allText(messages.at(-1)));
      return isSummary ? { text: "Summary.", isSummary } : tools?.length ? undefined : { text: "A title" };
    },
    respond(_url, { text, tool, input }, tokens, { stream }) {
      const call = {
        index: 0,
        id: `call_${crypto.randomUUID().slice(0, 8)}`,
        type: "function",
        function: { name: tool, arguments: JSON.stringify(input) },
      };
      const message = { role: "assistant", ...tool ? { content: null, tool_calls: [call] } : { content: text } };
      const finish_reason = tool ? "tool_calls" : "stop";
      const usage = { prompt_tokens: tokens - 5, completion_tokens: 5, total_tokens: tokens };
      const head = { id: crypto.randomUUID(), created: 1, model: "scripted" };
      if (!stream) return Response.json({ ...head, choices: [{ index: 0, message, finish_reason }], usage });
      return eventStream([
        { ...head, choices: [{ index: 0, delta: message, finish_reason: null }] },
        { ...head, choices: [{ index: 0, delta: {}, finish_reason }], usage },
      ], "data: [DONE]\n\n");
    },
  });
}
