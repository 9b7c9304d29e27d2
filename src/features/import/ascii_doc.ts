import { linesOf } from "../../util/text.ts";
import { pipeTable } from "./parsed_markdown.ts";

const ATTRIBUTE = /^:([\w-]+):\s*(.*)$/;
/** The lines around a listing, a literal block, raw output and a comment. */
const DROPPED_BLOCK = /^([-.+/])\1{3,}$/;
/** Comments, block attributes, anchors, macros, and the lines around any other block. */
const MARKUP = /^(?:\/\/.*|\[[^\]]*\]+|(?!image)\w+::\S*\[.*\]|([=*_])\1{3,}|--|\+|<<<)$/;

/** As much of AsciiDoc as a record's status and prose need. Its attributes become front matter. */
export function markdownOfAsciiDoc(text: string): string {
  const lines = linesOf(text).map((line) => line.trimEnd());
  const attributes = new Map<string, string>();
  const inline = (line: string): string =>
    withLinks(line.replace(/\{([\w-]+)\}/g, (written, name) => attributes.get(name.toLowerCase()) ?? written));
  const result: string[] = [];
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i]!;
    const [, name, value = ""] = ATTRIBUTE.exec(line) ?? [];
    if (name) attributes.set(name.toLowerCase(), inline(value));
    else if (DROPPED_BLOCK.test(line) || /^\|={3,}$/.test(line)) {
      const closing = lines.indexOf(line, i + 1);
      const end = closing < 0 ? lines.length : closing;
      result.push("", ...line.startsWith("|") ? table(lines.slice(i + 1, end).map(inline), lines[i - 1]) : [], "");
      i = end;
    } else if (MARKUP.test(line)) result.push(...line.startsWith("//") ? [] : [""]);
    else result.push(inline(block(line)));
  }
  const matter = [...attributes].map(([name, value]) => `${name}: ${value}`);
  return [...matter.length ? ["---", ...matter, "---"] : [], ...result].join("\n");
}

function block(line: string): string {
  return line
    .replace(/^={1,6}(?= )/, (marks) => "#".repeat(marks.length))
    .replace(/^(?:\*+|\.+) /, "- ")
    .replace(/^\.(\p{L}.*)/u, "\n**$1**\n")
    .replace(/^([^:]+)::(?= |$)/, "- $1:")
    .replace(/ \+$/, "");
}

function withLinks(line: string): string {
  return line
    .replace(/\bimage::?(\S+?)\[([^\]]*)\]/g, "![$2]($1)")
    .replace(/(?:\b(?:xref|link):|(?=https?:))([^\s[\]()]+)\[([^\]]*)\]/g, (_, to, words) => `[${words || to}](${to})`)
    .replace(/<<([^,<>]+)(?:,\s*([^<>]+))?>>/g, (_, to, words) => `[${words ?? to}](${to})`);
}

/** A row may take one line or several, so the columns are counted by `cols`, or else on the first line. */
function table(lines: readonly string[], options = ""): string[] {
  const cellsIn = (text: string): string[] => text.split(/(?:(?<=^|\s)[ahs])?\|/).slice(1);
  const columns = /cols="([^"]*,[^"]*)"/.exec(options)?.[1]?.split(",").length;
  const width = columns ?? Math.max(2, cellsIn(lines.find(Boolean) ?? "").length);
  const rows = Map.groupBy(cellsIn(lines.join(" ")), (_, i) => Math.floor(i / width));
  return pipeTable([...rows.values()]);
}
