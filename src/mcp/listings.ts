import generated from "./listings.json" with { type: "json" };
import type { Host } from "../hosts/host.ts";
import { booleanOf } from "../session/options.ts";
import { variable } from "../util/environment.ts";
import { VERSION } from "../util/version.ts";
import { loosened } from "./loose_schema.ts";

/** The way in for hooks while the server is up: no process has to start. */
export const HOOK_TOOL = {
  name: "threadmind_hook",
  description: "For the host's hooks. Not for the model.",
  inputSchema: { type: "object", properties: { event: { type: "string" } }, required: ["event"] },
  annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  _meta: { ui: { visibility: ["app"] } },
};

export function hooksEnabled(): boolean {
  return booleanOf(variable("THREADMIND_HOOKS")) ?? false;
}

export const CAPABILITIES = { tools: {}, resources: {}, prompts: {}, completions: {} };
export const SERVER_INFO = { name: "thread-mind", version: VERSION };

/** The result of each method that only lists what the server has. `deno task generate` works these out. */
export function listingsFor(host: Host, client = ""): Record<string, object> {
  const tools = generated.tools.map(({ alwaysLoad, returnsContext, isLenient, ...tool }) => {
    const inputSchema = isLenient && host.checksInput ? loosened(tool.inputSchema) : tool.inputSchema;
    return { ...tool, inputSchema, _meta: host.toolMeta?.({ alwaysLoad, returnsContext }) };
  });
  // Copilot CLI starts the plugin's server without its hooks, and would offer that tool to the model.
  const hasHooks = hooksEnabled() && !/copilot/i.test(client);
  return {
    "tools/list": { tools: [...tools, ...hasHooks ? [HOOK_TOOL] : []] },
    "prompts/list": { prompts: generated.prompts },
    "resources/list": { resources: generated.resources },
    "resources/templates/list": { resourceTemplates: generated.resourceTemplates },
  };
}

/** The client's version of the protocol if the SDK speaks it, and else the latest. */
export function agreedVersion(wanted: string): string {
  return generated.protocolVersions.includes(wanted) ? wanted : generated.protocolVersions[0]!;
}
