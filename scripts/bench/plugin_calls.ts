// What Claude Code sends the server, worked out from the plugin's own list of hooks.
import { HOOKS } from "../../src/hosts/claude/hooks.ts";
import { Payload } from "../../src/hosts/payload.ts";

export interface ToolCall {
  tool_name: string;
  tool_input: Record<string, string>;
  tool_use_id?: string;
}

const AROUND_A_CALL = ["PreToolUse", "PostToolUse", "PostToolBatch"];

/** In order, each hook's name and the fields that it is given. */
export function hooksAround(call: ToolCall): [string, Record<string, string>][] {
  const payload = new Payload({ ...call, tool_calls: JSON.stringify([{ ...call, tool_response: "Done." }]) });
  const hooks = HOOKS.filter(({ event, matcher }) =>
    AROUND_A_CALL.includes(event) && (!matcher || matcher.split("|").includes(call.tool_name))
  );
  return hooks.map(({ name, fields }) => {
    return [name, Object.fromEntries(fields.map((path) => [path.split(".").at(-1), payload.text(path) ?? ""]))];
  });
}
