import type { Edit } from "../checks/judge.ts";

const FILE_LINE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+?)\s*$/m;

/** Each file that a patch names, with the lines that it adds there. A line may move from any of them to another. */
export function editsIn(patch: string): Edit[] {
  const linesMarked = (mark: RegExp, text: string): string => text.match(mark)?.join("\n") ?? "";
  const replaced = linesMarked(/(?<=^-).*/gm, patch);
  const [, ...parts] = patch.split(FILE_LINE);
  return parts.flatMap((file, i) =>
    i % 2 ? [] : [{ file, text: linesMarked(/(?<=^\+).*/gm, parts[i + 1]!), replaced }]
  );
}
