import { basename } from "pathe";
import type { ShellCommand } from "../session/journal/entries.ts";
import { excerpt, listWithin } from "../util/text.ts";

/** One use of a tool, as recall asks about it. */
export interface Step {
  /** What a heading calls it. */
  name: string;
  /** The files that it read or edited. */
  files: readonly string[];
  /** What it wrote or ran. An item need fit only one of these. */
  texts: readonly string[];
}

const ERROR_LINE = /^.{0,200}(?:error|exception|fail|fatal|panic|cannot|denied|not found).{0,200}$/gim;
const MOST_ERROR_LINES = 3;
/** Of what a command printed, this much of each end is looked at. */
const OUTPUT_END = 10_000;

/** Undefined if there is nothing to ask about. `written` counts only if it went into one of the project's files. */
export function stepOf(files: readonly string[], written?: string, command?: ShellCommand): Step | undefined {
  const texts = [
    ...written && files.length ? [`${files.join(" ")}\n${written}`] : [],
    ...command ? textsOf(command) : [],
  ];
  if (!files.length && !texts.length) return undefined;
  if (command?.error !== undefined) return { name: "this failure", files, texts };
  const names = listWithin(files.map((file) => excerpt(basename(file), 60)), 80);
  return { name: names || "this command", files, texts };
}

/** The line that names a fault is asked about by itself, or all that is printed around it would drown it. */
function textsOf({ text, error }: ShellCommand): string[] {
  if (!error) return text ? [text] : [];
  const output = error.length > 2 * OUTPUT_END ? `${error.slice(0, OUTPUT_END)}\n${error.slice(-OUTPUT_END)}` : error;
  const lines = [...new Set(output.match(ERROR_LINE))];
  return [text, `${text}\n${output}`, ...lines.slice(0, MOST_ERROR_LINES)];
}
