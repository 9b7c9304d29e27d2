import { LOADING, NO_PROJECT, SHORTCUTS, WHEN_TO_SAVE } from "../context/guidance.ts";
import { baseCaller } from "../hosts/base_caller.ts";
import type { Host } from "../hosts/host.ts";
import { DEFAULT_HOST } from "../hosts/registry.ts";
import { completeThreadId } from "../operations/list_threads.ts";
import { explain, Problem } from "../util/problem.ts";
import { clip, excerpt, plainText, printable } from "../util/text.ts";
import { VERSION } from "../util/version.ts";
import { storeOf } from "../workspace/open.ts";
import { Connection } from "./connection.ts";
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

/** `threadmind mcp`: serves one client on stdio until its input closes. */
export async function serve(host: Host = DEFAULT_HOST): Promise<void> {
  const server = new Server({ name: "thread-mind", version: VERSION }, {
    capabilities: { tools: {}, resources: {}, prompts: {}, completions: {} },
    instructions: instructions(host),
  });
  const connection = new Connection(server, host, await host.server?.());
  server.setNotificationHandler(RootsListChangedNotificationSchema, () => connection.forgetRoots());
  serveTools(server, connection);
  serveResources(server, connection);
  servePrompts(server, connection);

  const transport = new Stdio();
  await server.connect(transport);
  await transport.listen();
  // Calls in progress may finish, but nothing may keep alive a server that no one can reach.
  Deno.unrefTimer(Number(setTimeout(() => Deno.exit(0), 700)));
}

function instructions(host: Host): string {
  try {
    return storeOf(baseCaller(host, "server")) ? [WHEN_TO_SAVE, LOADING, SHORTCUTS].join("\n") : NO_PROJECT;
  } catch (error) {
    return `ThreadMind can't open its memory here. ${excerpt(explain(error), 600)}`;
  }
}

function serveTools(server: Server, connection: Connection): void {
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: [...TOOLS.map((tool) => tool.listing(connection.extension)), ...hooksEnabled() ? [HOOK_TOOL] : []],
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }): Promise<CallToolResult> => {
    const reply = (text: string): CallToolResult => ({ content: [{ type: "text", text: plainText(text) }] });
    try {
      if (params.name === HOOK_TOOL.name && hooksEnabled()) {
        return reply(await callHookTool(connection, params.arguments));
      }
      const tool = TOOLS.find(({ name }) => name === params.name);
      if (!tool) throw new Problem(`There is no tool ${excerpt(params.name)}.`);
      const caller = await connection.caller(connection.extension?.callIdOf(params._meta));
      return reply(await tool.call(caller, params.arguments));
    } catch (error) {
      return { ...reply(clip(explain(error), 4_000)), isError: true };
    }
  });
}

function serveResources(server: Server, connection: Connection): void {
  server.setRequestHandler(ListResourcesRequestSchema, () => ({ resources: RESOURCES }));
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: TEMPLATES }));
  server.setRequestHandler(ReadResourceRequestSchema, async ({ params: { uri } }) => {
    const caller = await connection.caller();
    const { mimeType, text } = refusing(() => readResource(caller, uri));
    return { contents: [{ uri, mimeType, text: plainText(text) }] };
  });
}

function servePrompts(server: Server, connection: Connection): void {
  server.setRequestHandler(ListPromptsRequestSchema, () => ({ prompts: PROMPTS.map(({ text: _, ...rest }) => rest) }));
  server.setRequestHandler(GetPromptRequestSchema, async ({ params: { name, arguments: given = {} } }) => {
    const caller = await connection.caller();
    const text = refusing(() => {
      const prompt = PROMPTS.find((prompt) => prompt.name === name);
      if (!prompt) throw new Problem(`There is no prompt ${excerpt(name)}.`);
      const missing = prompt.arguments?.find(({ name, required }) => required && !given[name]);
      if (missing) throw new Problem(`${name} needs ${missing.name}.`);
      return prompt.text(given, caller);
    });
    return { messages: [{ role: "user", content: { type: "text", text: plainText(text) } }] };
  });
  server.setRequestHandler(CompleteRequestSchema, async ({ params: { argument } }) => {
    const isThreadId = argument.name === "threadId" || argument.name === "newParentId";
    const ids = isThreadId ? completeThreadId(await connection.caller(), argument.value) : [];
    return { completion: { values: ids.slice(0, 100), total: ids.length, hasMore: ids.length > 100 } };
  });
}

/** Outside tools, the protocol has no error result: a problem becomes an error of the request. */
function refusing<T>(operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    throw error instanceof Problem ? new McpError(ErrorCode.InvalidParams, printable(explain(error))) : error;
  }
}
