const MARKER = "ThreadMind's brief for this summary";

/** What a compaction's summariser is asked to keep. The mod and the executable both take it from here. */
export const BRIEF = `${MARKER}: whoever reads it must be able to carry on at once, without asking the user again. Keep:

1. The goal, and the one next step, as something that can be done: a file to edit, a command to run or a question to ask.
2. The files that this step needs, and no more.
3. Each decision with its reason, each rule that the user set, and whatever still blocks the work.
4. Where things stand: subagents still running, edits left unfinished, what is not committed, and the last result of the tests with the command that ran them.

Copy rules, decisions, commands, names and paths exactly; never paraphrase them. Mention a failed attempt only if a current choice or obstacle depends on it.`;

export function hasBrief(instructions = ""): boolean {
  return instructions.includes(MARKER);
}

/** The user's own instructions come first. */
export function withBrief(instructions = ""): string {
  return hasBrief(instructions) ? instructions : [instructions.trim(), BRIEF].filter(Boolean).join("\n\n");
}
