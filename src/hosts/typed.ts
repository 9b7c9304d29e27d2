/** What editors put before a prompt: the open files, the selection and the like. */
const EDITOR_CONTEXT = [
  /^(?:\s*<(ide_\w+)>[^]*?<\/\1>)+\s*/,
  /^\s*# (?:Context from my IDE|Files mentioned by the user)[^]*?\n## My request(?: for Codex)?:\s*/,
];

/** Of a prompt, what the user typed. */
export function typedIn(prompt: string): string {
  return EDITOR_CONTEXT.reduce((text, context) => text.replace(context, ""), prompt);
}
