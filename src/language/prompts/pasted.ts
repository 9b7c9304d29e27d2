import { clip, linesOf } from "../../util/text.ts";

/** Fewer lines than this are not worth cutting. */
const SHORTEST_PASTE = 4;
const LONGEST_LINE = 300;
/** Of a longer text, the middle is taken for pasted unread. */
const MOST_READ = 20_000;
const OWN_START = /^\s*(?:[-*•]|\d+[.)]|never|always|don['’]?t|do|no|only|use|keep|make|add|please|also|the|i|we)\s/i;

/** The lines that the user wrote, as against those of a log, a trace or code. */
export function ownLines(text: string): string[] {
  if (isShortLine(text)) return [text];
  return runsIn(text).flatMap(({ lines, isPasted }) => isPasted ? [] : lines);
}

/** A text with only the first `ends` lines and the last of each thing pasted into it. */
export function withPastesCut(text: string, ends: number): string {
  if (isShortLine(text)) return text;
  return runsIn(text).flatMap(({ lines, isPasted }) => {
    if (!isPasted) return lines;
    const short = lines.map((line) => cutInTheMiddle(line, ends * 80));
    const left = lines.length - 2 * ends;
    return left > 1 ? [...short.slice(0, ends), `[… ${left} lines]`, ...short.slice(-ends)] : short;
  }).join("\n");
}

export function cutInTheMiddle(text: string, limit: number): string {
  if (text.length <= limit + 20) return text;
  return `${clip(text, 0.6 * limit)} ${text.slice(-0.4 * limit).replace(/^[\udc00-\udfff]/, "")}`;
}

/** Most prompts are, and a week has hundreds. */
function isShortLine(text: string): boolean {
  return text.length <= LONGEST_LINE && !/[\r\n]/.test(text);
}

function runsIn(text: string): { lines: string[]; isPasted: boolean }[] {
  const lines = linesOf(cutInTheMiddle(text, MOST_READ));
  const isLong = (run: string[]): boolean =>
    run.length >= SHORTEST_PASTE || run.some(({ length }) => length > LONGEST_LINE);
  if (!isLong(lines)) return [{ lines, isPasted: false }];

  const starts = Map.groupBy(lines, startOf);
  const runs: { lines: string[]; isPasted: boolean }[] = [];
  let isFenced = false;
  for (const line of lines) {
    const isFence = line.trimStart().startsWith("```");
    const isRepetitive = startOf(line) !== "" && starts.get(startOf(line))!.length >= 8;
    const isPasted = isFence || isFenced ||
      (line.trim() ? isRepetitive || !isProse(line) : runs.at(-1)?.isPasted ?? false);
    if (isFence) isFenced = !isFenced;
    if (runs.at(-1)?.isPasted === isPasted) runs.at(-1)!.lines.push(line);
    else runs.push({ lines: [line], isPasted });
  }
  return runs.map(({ lines, isPasted }) => ({ lines, isPasted: isPasted && isLong(lines) }));
}

/** A log's lines begin alike, but for their numbers. So do a list's and a run of orders, which are the user's own. */
function startOf(line: string): string {
  if (OWN_START.test(line)) return "";
  return line.slice(0, 60).trim().split(/\s/)[0]!.replace(/\d+/g, "0");
}

function isProse(line: string): boolean {
  if (/^\s+at |^\s*(?:\[?\d{2,4}[-:/]\d\d|File ")/.test(line)) return false;
  const words = line.trim().split(/\s+/);
  const plain = words.filter((word) =>
    /^(?:[-*•]|\d+[.)]|[("'`]?[a-z\u00c0-\uffff][a-z\u00c0-\uffff'’-]*[)"'`.,:;!?]*)$/i.test(word)
  );
  return plain.length >= 0.6 * words.length || /[\u3040-\u9fff]/.test(line);
}
