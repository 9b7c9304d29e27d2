import { CHECK_TIMEOUT_SECONDS } from "../encode.ts";

/** One of our hooks, and how Claude Code is told to call it. The plugin's hooks.json is generated from these. */
export interface ClaudeHook {
  /** As in `threadmind hook <name>`. */
  name: string;
  event: string;
  matcher?: string;
  /** What it reads, besides the fields that name the caller. */
  fields: readonly string[];
  /** The plugin's matchers for the times that the server is up and down, where it may be down. */
  split?: { server: string; command: string };
  /** In seconds. */
  timeout?: number;
}

export const CALLER_FIELDS = ["session_id", "agent_id", "cwd", "transcript_path"];
/** Where Edit, Write and NotebookEdit have their new text. */
export const WRITTEN_FIELDS = ["tool_input.new_string", "tool_input.content", "tool_input.new_source"];
/** Stands in a matcher for the start of our own tools' names, which depends on how we are installed. */
export const OUR_TOOLS = "<ours>";

export const HOOKS: readonly ClaudeHook[] = [
  {
    name: "session-start",
    event: "SessionStart",
    fields: ["source"],
    split: { command: "startup|resume|fork", server: "clear|compact" },
  },
  // The limit is for each hook, so a second one has room for the user's words whatever the memory's size.
  { name: "session-start-2", event: "SessionStart", matcher: "compact", fields: ["source"] },
  { name: "user-prompt", event: "UserPromptSubmit", fields: ["prompt_id", "prompt"] },
  { name: "tool-call", event: "PreToolUse", matcher: `${OUR_TOOLS}.*`, fields: ["tool_use_id"] },
  {
    name: "before-tool",
    event: "PreToolUse",
    matcher: "Bash|PowerShell|Edit|Write|NotebookEdit",
    timeout: CHECK_TIMEOUT_SECONDS,
    fields: [
      "tool_use_id",
      "tool_name",
      "tool_input.command",
      "tool_input.file_path",
      "tool_input.notebook_path",
      "tool_input.old_string",
      ...WRITTEN_FIELDS,
    ],
  },
  {
    name: "delegate",
    event: "PreToolUse",
    matcher: "Agent",
    fields: ["tool_use_id", "tool_input.subagent_type", "tool_input.prompt"],
  },
  { name: "subagent-start", event: "SubagentStart", fields: ["agent_type"] },
  { name: "file-read", event: "PostToolUse", matcher: "Read", fields: ["tool_input.file_path"] },
  {
    name: "file-edited",
    event: "PostToolUse",
    matcher: "Edit|Write|NotebookEdit",
    // The server has the text from `before-tool`.
    fields: ["tool_use_id", "tool_input.file_path", "tool_input.notebook_path"],
  },
  {
    name: "branch-check",
    event: "PostToolUse",
    matcher: "Bash|PowerShell|Agent|EnterWorktree|ExitWorktree",
    fields: [
      "tool_use_id",
      "tool_input.command",
      "tool_input.description",
      "tool_response.backgroundTaskId",
      "tool_response.isAsync",
      "tool_response.agentId",
    ],
  },
  {
    name: "branch-check",
    event: "PostToolUseFailure",
    matcher: "Bash|PowerShell|EnterWorktree|ExitWorktree",
    fields: ["hook_event_name", "tool_use_id", "tool_input.command", "error"],
  },
  {
    name: "user-answered",
    event: "PostToolUse",
    matcher: "AskUserQuestion",
    fields: ["tool_use_id", "tool_response.answers"],
  },
  // Nothing else reports a refusal. It also carries what is owed after a tool that has no hook of its own.
  { name: "tool-batch", event: "PostToolBatch", fields: ["tool_calls"] },
  {
    name: "stop",
    event: "Stop",
    fields: [
      "prompt_id",
      "stop_hook_active",
      "last_assistant_message",
      "context_window.context_window_size",
      "background_tasks",
    ],
  },
  { name: "pre-compact", event: "PreCompact", fields: ["trigger", "custom_instructions"] },
  { name: "post-compact", event: "PostCompact", fields: ["compact_summary"] },
  {
    name: "session-end",
    event: "SessionEnd",
    fields: ["reason"],
    split: { command: "^(?!clear$|resume$)", server: "clear|resume" },
  },
];
