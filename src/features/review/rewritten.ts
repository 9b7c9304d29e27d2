const FEWEST_LINES = 3;

/** Whether less than half of a file's lines are left. Additions, moves, indentation and punctuation don't count. */
export function isRewritten(before: string, after: string): boolean {
  if (before.includes("\0")) return false;
  const lines = [...new Set(bareLines(before))];
  const remaining = new Set(bareLines(after));
  return lines.length >= FEWEST_LINES && lines.filter((line) => remaining.has(line)).length < lines.length / 2;
}

function bareLines(text: string): string[] {
  return text.replace(/[^\p{L}\p{N}\n]+/gu, "").split("\n").filter(Boolean);
}
