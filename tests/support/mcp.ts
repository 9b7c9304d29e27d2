import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { hookOutput } from "./sandbox.ts";

/** A server, through the SDK's client. The SDK's own stdio transport would pass it a part of our environment. */
export async function connect(folder, bin, { args = ["mcp"], roots } = {}) {
  const child = folder.with({ THREADMIND_HOOKS: "1", ...folder.env })
    .command(bin, args, { stdin: "piped", stdout: "piped" }).spawn();
  const input = child.stdin.getWriter();
  const transport = {
    async start() {},
    send: (message) => input.write(new TextEncoder().encode(`${JSON.stringify(message)}\n`)),
    close: () => input.close().catch(() => {}),
  };
  (async () => {
    let rest = "";
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
      const lines = (rest + text).split("\n");
      rest = lines.pop();
      for (const line of lines) transport.onmessage(JSON.parse(line));
    }
    transport.onclose?.();
  })();
  const client = new Client({ name: "test", version: "1" }, { capabilities: roots ? { roots: {} } : {} });
  if (roots) client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: roots.map((uri) => ({ uri })) }));
  const end = async () => (await transport.close(), await child.status);
  folder.sandbox.cleanups.push(end);
  await client.connect(transport);

  const attempt = async (name, input = {}, callId) => {
    const _meta = callId && { "claudecode/toolUseId": callId };
    const { content, isError = false } = await client.callTool({ name, arguments: input, _meta });
    return { text: content[0].text, isError };
  };
  const expecting = (isError) => async (...call) => {
    const result = await attempt(...call);
    assert.equal(result.isError, isError, result.text);
    return result.text;
  };
  const call = expecting(false);
  const hook = async (event, fields) =>
    hookOutput(await call("threadmind_hook", { event, session_id: "session-1", ...fields }));
  let calls = 0;
  /** Calls a tool as Claude Code does: announced by a hook that names the conversation. */
  const callAs = async (who, name, input) => {
    const id = `toolu_${child.pid}_${++calls}`;
    await hook("tool-call", { ...who, tool_use_id: id });
    return call(name, input, id);
  };
  return { client, child, call, callAs, refused: expecting(true), hook, end };
}
