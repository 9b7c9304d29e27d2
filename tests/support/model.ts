/** The text of a message or of a whole request's conversation, tool results included. */
export function textOf(value) {
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return value.map(textOf).join("\n");
  return value ? value.text ?? textOf(value.messages ?? value.content) : "";
}

export const TOOL = "mcp__plugin_thread-mind_thread-mind__";

/**
 * A scripted Messages API on loopback. The main conversation's requests take the replies in `model.queue` in turn, and
 * "ok" after that. A reply is `{ text }`, `{ tool, input }` or several such `{ calls }`, with `tokens` to set the prompt
 * size reported from then on, and `delay`.
 * `model.intercept(request)` may answer first; summarisers get `model.summary`.
 */
export function startModel() {
  const model = { requests: [], main: [], summarisers: [], queue: [], tokens: 20_000, summary: "Nothing to report." };
  const choose = async (request) => {
    const intercepted = await model.intercept?.(request);
    if (intercepted) return intercepted;
    if (/create a detailed summary of/i.test(textOf(request.messages.slice(-2)))) {
      model.summarisers.push(request);
      model.tokens = 20_000;
      return { text: `<analysis>thinking</analysis><summary>${model.summary}</summary>` };
    }
    if (!request.tools?.length) return { text: "aside", tokens: 100 };
    model.main.push(request);
    const reply = model.queue.shift() ?? { text: "ok" };
    model.tokens = reply.tokens ?? model.tokens;
    return reply;
  };

  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (http) => {
    const { pathname } = new URL(http.url);
    if (pathname.endsWith("count_tokens")) return Response.json({ input_tokens: 1_000 });
    if (pathname !== "/v1/messages") return Response.json({}, { status: 404 });
    const request = await http.json();
    const number = model.requests.push(request);
    const reply = await choose(request);
    if (reply.delay) await new Promise((resolve) => setTimeout(resolve, reply.delay));
    return respond(request, number, { tokens: model.tokens, ...reply });
  });
  return Object.assign(model, { url: `http://127.0.0.1:${server.addr.port}`, close: () => server.shutdown() });
}

function respond(request, number, { tokens, ...reply }) {
  const usage = { input_tokens: tokens, cache_read_input_tokens: 0, cache_creation_input_tokens: 0, output_tokens: 5 };
  const blocks = (reply.calls ?? [reply]).map(({ text, tool, input = {} }, i) =>
    tool ? { type: "tool_use", id: `toolu_${number}${i ? `_${i}` : ""}`, name: tool, input } : { type: "text", text }
  );
  const stop_reason = blocks.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn";
  const message = { id: `msg_${number}`, type: "message", role: "assistant", model: request.model, usage };
  if (!request.stream) return Response.json({ ...message, content: blocks, stop_reason });
  const events = [
    { type: "message_start", message: { ...message, content: [], stop_reason: null } },
    ...blocks.flatMap(eventsOfBlock),
    { type: "message_delta", delta: { stop_reason }, usage },
    { type: "message_stop" },
  ];
  const body = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
  return new Response(body, { headers: { "content-type": "text/event-stream" } });
}

function eventsOfBlock(block, index) {
  const { input, text } = block;
  const delta = input
    ? { type: "input_json_delta", partial_json: JSON.stringify(input) }
    : { type: "text_delta", text };
  return [
    { type: "content_block_start", index, content_block: { ...block, ...input ? { input: {} } : { text: "" } } },
    { type: "content_block_delta", index, delta },
    { type: "content_block_stop", index },
  ];
}
