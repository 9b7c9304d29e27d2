/** What an agent is told about ThreadMind. It is paid for in every conversation, so every word must earn its place. */
export const WHEN_TO_SAVE = "ThreadMind keeps memory across conversations. Save little, in one memory_save call: " +
  "a decision with its reason, a rule of the user's word for word, a dead end, the next step. " +
  "When one reverses an earlier item, name that in supersedes. Don't save progress reports, code, secrets or what is already saved.";

export const LOADING = "If no ThreadMind context is in the conversation, call context_get first.";

export const SHORTCUTS = "User shortcuts: tm:context, tm:tree (thread_list), tm:create <title>, tm:switch <id>, " +
  "tm:rebase <id> <parent>, tm:summary [content], tm:remember <rule>, tm:merge, tm:done [reason] and tm:abandon <reason> (thread_status), " +
  "tm:delete <id>, tm:stats, tm:review (memory_search review), tm:init (threadmind_init), tm:project <title>, tm:projects, tm:help (list these). " +
  "Hooks answer tm:undo, tm:retract, tm:mine, tm:everywhere, tm:why and tm:allow.";

export const NO_PROJECT = "ThreadMind has no project here; call project_create only if the user asks for one.";

export const PERSONAL_LEAD = "ThreadMind: there is no project here, but this holds.";

const WHAT_TO_SAVE = "Save any new decision, rule of the user's, dead end or next step with";

export const REMINDER = `${WHAT_TO_SAVE} memory_save. If nothing is worth keeping, just end your turn.`;

/** Some hosts hand a reminder back as the next prompt. Those in older transcripts name another tool. */
export function isReminder(prompt: string): boolean {
  return prompt.includes("ThreadMind: ") && prompt.includes(WHAT_TO_SAVE);
}
