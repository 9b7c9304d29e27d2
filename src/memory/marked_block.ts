import { Problem } from "../util/problem.ts";

const START = "<!-- threadmind:start -->";
const END = "<!-- threadmind:end -->";

/** A user's file with our block added or brought up to date, and every other byte as it was. */
export function withBlock(text: string, block: string, file: string): string {
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const lines = text.split(/(?<=\n)/);
  const marks: number[] = [];
  let fence: string | undefined;
  for (const [i, line] of lines.map((line) => line.trim()).entries()) {
    // A marker counts only alone on its line and outside a code fence: anywhere else it is being quoted.
    if (fence) fence = line.startsWith(fence) && /^(?:`+|~+)$/.test(line) ? undefined : fence;
    else if (line === START || line === END) marks.push(i);
    else fence = /^(?:`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[0];
  }
  const body = `${block}\n`.replaceAll("\n", newline);
  const [start, end] = marks;
  if (start === undefined) {
    if (fence) throw new Problem(`${file} ends inside a code fence, so nothing was written.`, "Close the fence.");
    const gap = !text ? "" : text.endsWith("\n") ? newline : newline + newline;
    return text + gap + START + newline + body + END + newline;
  }
  if (marks.length !== 2 || lines[start]!.trim() !== START || lines[end!]!.trim() !== END) {
    throw new Problem(
      `${file}:${start + 1} has ThreadMind markers that don't pair up, so nothing was written.`,
      `It needs one ${START} line, and after it one ${END} line.`,
    );
  }
  return [...lines.slice(0, start + 1), body, ...lines.slice(end)].join("");
}
