import { hookOutput } from "./sandbox.ts";

let calls = 0;

export function saveRule(repo, text, ...flags) {
  return repo.tm("save", "-s", "constraints", ...flags, "--", text);
}

/** Claude Code's calls, through the hook as a process. Each gives `{ decision, reason, notice }`. */
export function agentIn(folder, who = {}) {
  const before = async (tool_name, tool_input, more) => {
    const payload = { session_id: "session-1", cwd: folder.path, tool_use_id: `call-${++calls}`, ...who, ...more };
    const { out } = await folder.pipe(JSON.stringify({ ...payload, tool_name, tool_input }), "hook", "before-tool");
    const { json, notice } = hookOutput(out);
    const { permissionDecision: decision, permissionDecisionReason: reason } = json?.hookSpecificOutput ?? {};
    return { decision, reason, notice };
  };
  const after = (event, fields) => folder.hook(event, { ...who, tool_use_id: `call-${++calls}`, ...fields });
  return {
    run: (command, more) => before("Bash", { command }, more),
    write: (file, content) => before("Write", { file_path: folder.file(file), content }),
    edit: (file, old_string, new_string) => before("Edit", { file_path: folder.file(file), old_string, new_string }),
    hasEdited: (
      file,
    ) => (folder.write(file, `${++calls}`), after("file-edited", { tool_input: { file_path: folder.file(file) } })),
    hasRun: (command, hook_event_name = "PostToolUse") =>
      after("branch-check", { hook_event_name, tool_input: { command } }),
    type: async (prompt) => (await after("user-prompt", { prompt })).json.reason,
  };
}
