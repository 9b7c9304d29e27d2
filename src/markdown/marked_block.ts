import { Problem } from "../util/problem.ts";
import { fencedLines, missingEnd } from "./commonmark.ts";

/** A user's file with our block added or brought up to date, and every other byte as it was. */
export function withBlock(text: string, block: string, file: string, name = "threadmind"): string {
  const [opening, closing] = [`<!-- ${name}:start -->`, `<!-- ${name}:end -->`];
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const lines = text.split(/(?<=\n)/);
  const plain = text.replace(/^\ufeff|\r/g, "");
  const fences = fencedLines(plain);
  // A marker counts only alone on its line and outside a code fence: anywhere else it is being quoted.
  const marks = [...lines.keys()].filter((i) =>
    [opening, closing].includes(lines[i]!.trim()) && !fences.some(([from, to]) => i >= from && i < to)
  );
  const body = `${block}\n`.replaceAll("\n", newline);
  const [start, end] = marks;
  if (start === undefined) {
    if (missingEnd(plain)) {
      throw new Problem(`${file} ends inside a code fence or a comment, so nothing was written.`, "Close it.");
    }
    const gap = !text ? "" : text.endsWith("\n") ? newline : newline + newline;
    return text + gap + opening + newline + body + closing + newline;
  }
  if (marks.length !== 2 || lines[start]!.trim() !== opening || lines[end!]!.trim() !== closing) {
    throw new Problem(
      `${file}:${start + 1} has ThreadMind markers that don't pair up, so nothing was written.`,
      `It needs one ${opening} line, and after it one ${closing} line.`,
    );
  }
  return [...lines.slice(0, start + 1), body, ...lines.slice(end)].join("");
}
