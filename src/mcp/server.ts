import { completeThreadId } from "../features/threads/list_threads.ts";
import { hostNamed } from "../hosts/registry.ts";
import { forModel } from "../language/framing.ts";
import { isRecord } from "../util/json.ts";
import { explain, Problem } from "../util/problem.ts";
import { clip, excerpt, printable } from "../util/text.ts";
import { Connection } from "./connection.ts";
import { handle } from "./handle.ts";
import { callHookTool } from "./hook_tool.ts";
import { CAPABILITIES, HOOK_TOOL, hooksEnabled, SERVER_INFO } from "./listings.ts";
import { PROMPTS } from "./prompts.ts";
import { readResource } from "./resources.ts";
import {
  CallToolRequestSchema,
  type CallToolResult,
  CompleteRequestSchema,
  ErrorCode,
  GetPromptRequestSchema,
  JSONRPCMessageSchema,
  McpError,
  ReadResourceRequestSchema,
  RootsListChangedNotificationSchema,
  Server,
} from "./sdk.ts";
import { TOOLS } from "./tools.ts";
import { failure } from "./transport.ts";

/** MCP's code for a resource that doesn't exist. */
const RESOURCE_NOT_FOUND = -32002;

/** The SDK's server, which takes messages through the function that this returns, and sends its own through `send`. */
export async function connect(hostName: string, send: (message: object) => void): Promise<(json: unknown) => void> {
  const host = hostNamed(hostName)!;
  const server = new Server(SERVER_INFO, { capabilities: CAPABILITIES });
  const connection = new Connection(server, host, await host.server?.());
  server.setNotificationHandler(RootsListChangedNotificationSchema, () => connection.forgetRoots());
  serveTools(server, connection);
  serveResources(server, connection);
  servePrompts(server, connection);

  const done = (): Promise<void> => Promise.resolve();
  const transport: Parameters<Server["connect"]>[0] = {
    start: done,
    close: done,
    send: (message: object) => Promise.resolve(send(message)),
  };
  await server.connect(transport);
  return (json) => {
    const { success, data } = JSONRPCMessageSchema.safeParse(json);
    if (success) return transport.onmessage!(data);
    // A reply is never replied to.
    if (isRecord(json) && !("method" in json) && ("result" in json || "error" in json)) return;
    send(failure(isRecord(json) ? json.id : null, ErrorCode.InvalidRequest, "That is no JSON-RPC request."));
  };
}

function serveTools(server: Server, connection: Connection): void {
  handle(server, CallToolRequestSchema, async ({ params }): Promise<CallToolResult> => {
    const reply = (text: string): CallToolResult => ({ content: [{ type: "text", text: forModel(text) }] });
    const tool = TOOLS.find(({ name }) => name === params.name);
    if (!tool && !(params.name === HOOK_TOOL.name && hooksEnabled())) {
      throw new McpError(ErrorCode.InvalidParams, printable(`There is no tool ${excerpt(params.name)}.`));
    }
    try {
      if (!tool) return reply(await callHookTool(connection, params.arguments));
      const caller = await connection.caller(params._meta);
      return reply(await tool.call(caller, params.arguments));
    } catch (error) {
      return { ...reply(clip(explain(error), 4_000)), isError: true };
    }
  });
}

function serveResources(server: Server, connection: Connection): void {
  handle(server, ReadResourceRequestSchema, async ({ params: { uri } }) => {
    const caller = await connection.caller();
    const { mimeType, text } = refusing(() => readResource(caller, uri), RESOURCE_NOT_FOUND);
    return { contents: [{ uri, mimeType, text: forModel(text) }] };
  });
}

function servePrompts(server: Server, connection: Connection): void {
  handle(server, GetPromptRequestSchema, async ({ params: { name, arguments: given = {} } }) => {
    const caller = await connection.caller();
    const text = refusing(() => {
      const prompt = PROMPTS.find((prompt) => prompt.name === name);
      if (!prompt) throw new Problem(`There is no prompt ${excerpt(name)}.`);
      const missing = prompt.arguments?.find(({ name, required }) => required && !given[name]);
      if (missing) throw new Problem(`${name} needs ${missing.name}.`);
      return prompt.text(given, caller);
    });
    return { messages: [{ role: "user", content: { type: "text", text: forModel(text) } }] };
  });
  handle(server, CompleteRequestSchema, async ({ params: { argument } }) => {
    const isThreadId = argument.name === "threadId" || argument.name === "newParentId";
    const ids = isThreadId ? completeThreadId(await connection.caller(), argument.value) : [];
    return { completion: { values: ids.slice(0, 100), total: ids.length, hasMore: ids.length > 100 } };
  });
}

/** Outside tools, the protocol has no error result: a problem becomes an error of the request. */
function refusing<T>(operation: () => T, code: number = ErrorCode.InvalidParams): T {
  try {
    return operation();
  } catch (error) {
    throw error instanceof Problem ? new McpError(code, printable(explain(error))) : error;
  }
}
