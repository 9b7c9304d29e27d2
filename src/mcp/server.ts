import { LOADING, NO_PROJECT, SHORTCUTS, WHEN_TO_SAVE } from "../context/guidance.ts";
import { completeThreadId } from "../features/threads/list_threads.ts";
import { baseCaller } from "../hosts/base_caller.ts";
import type { Host, ServerExtension } from "../hosts/host.ts";
import { Payload } from "../hosts/payload.ts";
import { DEFAULT_HOST } from "../hosts/registry.ts";
import { forModel } from "../language/framing.ts";
import { explain, Problem } from "../util/problem.ts";
import { clip, excerpt, printable } from "../util/text.ts";
import { delay } from "../util/time.ts";
import { VERSION } from "../util/version.ts";
import { storeOf } from "../workspace/access.ts";
import { Connection } from "./connection.ts";
import { handle } from "./handle.ts";
import { callHookTool, HOOK_TOOL, hooksEnabled } from "./hook_tool.ts";
import { PROMPTS } from "./prompts.ts";
import { readResource, RESOURCES, TEMPLATES } from "./resources.ts";
import {
  CallToolRequestSchema,
  type CallToolResult,
  CompleteRequestSchema,
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  McpError,
  ReadResourceRequestSchema,
  RootsListChangedNotificationSchema,
  Server,
} from "./sdk.ts";
import { TOOLS } from "./tools.ts";
import { Stdio } from "./transport.ts";

/** MCP's code for a resource that doesn't exist. */
const RESOURCE_NOT_FOUND = -32002;
/** How long calls in progress may take once the input has closed. */
const GRACE_MS = 700;

/** `threadmind mcp`: serves one client on stdio until its input closes. */
export async function serve(host: Host = DEFAULT_HOST): Promise<void> {
  const extension = await host.server?.();
  const transport = new Stdio();
  // The instructions are fixed when the server is made, and depend on what the client says of itself.
  transport.onfirst = (first) => {
    const hasRoots = new Payload(first).value("params.capabilities.roots") !== undefined;
    serverFor(host, extension, instructions(host, hasRoots)).connect(transport);
  };
  await transport.listen();
  await Promise.race([transport.answered(), delay(GRACE_MS)]);
  Deno.exit(0);
}

function serverFor(host: Host, extension: ServerExtension | undefined, instructions: string): Server {
  const capabilities = { tools: {}, resources: {}, prompts: {}, completions: {} };
  const server = new Server({ name: "thread-mind", version: VERSION }, { capabilities, instructions });
  const connection = new Connection(server, host, extension);
  server.setNotificationHandler(RootsListChangedNotificationSchema, () => connection.forgetRoots());
  serveTools(server, connection);
  serveResources(server, connection);
  servePrompts(server, connection);
  return server;
}

/** Roots can be asked for only later, so a client that has them and names no folder may well have a project. */
function instructions(host: Host, hasRoots: boolean): string {
  try {
    const mayHaveProject = hasRoots && !host.surroundings("server").launchedIn;
    if (!mayHaveProject && !storeOf(baseCaller(host, "server"))) return NO_PROJECT;
    return [WHEN_TO_SAVE, LOADING, SHORTCUTS].join("\n");
  } catch (error) {
    return `ThreadMind can't open its memory here. ${excerpt(explain(error), 600)}`;
  }
}

function serveTools(server: Server, connection: Connection): void {
  handle(server, ListToolsRequestSchema, () => ({
    tools: [...TOOLS.map((tool) => tool.listing(connection.extension)), ...hooksEnabled() ? [HOOK_TOOL] : []],
  }));
  handle(server, CallToolRequestSchema, async ({ params }): Promise<CallToolResult> => {
    const reply = (text: string): CallToolResult => ({ content: [{ type: "text", text: forModel(text) }] });
    const tool = TOOLS.find(({ name }) => name === params.name);
    if (!tool && !(params.name === HOOK_TOOL.name && hooksEnabled())) {
      throw new McpError(ErrorCode.InvalidParams, printable(`There is no tool ${excerpt(params.name)}.`));
    }
    try {
      if (!tool) return reply(await callHookTool(connection, params.arguments));
      const caller = await connection.caller(connection.extension?.callIdOf(params._meta));
      return reply(await tool.call(caller, params.arguments));
    } catch (error) {
      return { ...reply(clip(explain(error), 4_000)), isError: true };
    }
  });
}

function serveResources(server: Server, connection: Connection): void {
  handle(server, ListResourcesRequestSchema, () => ({ resources: RESOURCES }));
  handle(server, ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: TEMPLATES }));
  handle(server, ReadResourceRequestSchema, async ({ params: { uri } }) => {
    const caller = await connection.caller();
    const { mimeType, text } = refusing(() => readResource(caller, uri), RESOURCE_NOT_FOUND);
    return { contents: [{ uri, mimeType, text: forModel(text) }] };
  });
}

function servePrompts(server: Server, connection: Connection): void {
  handle(server, ListPromptsRequestSchema, () => ({ prompts: PROMPTS.map(({ text: _, ...rest }) => rest) }));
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
