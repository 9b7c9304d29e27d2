import { linesOf, oneLine } from "../../util/text.ts";
import { boldWords } from "../../markdown/blocks.ts";
import { blockStarts } from "../../markdown/commonmark.ts";
import { headingWords } from "../../markdown/heading.ts";

/** A heading and the blocks directly under it. What precedes any heading has level 0. */
export interface Chapter {
  level: number;
  title: string;
  /** The titles from the outermost heading down to its own. */
  trail: string[];
  blocks: string[];
}

/** Someone else's Markdown file. */
export interface ParsedMarkdown {
  /** Its front matter, by key in lower case. Nested keys count as top ones. */
  fields: Map<string, string>;
  /** The same, as it is written. */
  matter: string;
  chapters: Chapter[];
}

const FRONT_MATTER = /^\s*(---|\+\+\+)[ \t]*\n((?:[ \t]*(?:#.*)?\n)*[\w-]+ ?[:=][^]*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)/;
const BOLD_LEVEL = 7;

export function parseMarkdown(markdown: string): ParsedMarkdown {
  const text = linesOf(markdown.normalize().replaceAll("\u00a0", " ")).join("\n");
  const [matter = "", , fields = ""] = FRONT_MATTER.exec(text) ?? [];
  return { fields: fieldsIn(fields), matter: fields, chapters: chaptersIn(text.slice(matter.length)) };
}

/** The rows of a table, its header first. Undefined for any other block. */
export function tableIn(block: string): string[][] | undefined {
  const [header = "", rule = "", ...rows] = block.split("\n");
  if (!/^[\s|:-]+$/.test(rule) || !rule.includes("|")) return undefined;
  return [header, ...rows].map((row) => row.trim().replace(/^\||\|$/g, "").split(/(?<!\\)\|/).map(oneLine));
}

/** The lines of a table with these rows. */
export function pipeTable(rows: readonly string[][]): string[] {
  const [header, ...rest] = rows.map((cells) => `| ${cells.map(oneLine).join(" | ")} |`);
  return header ? ["", header, "|-|", ...rest, ""] : [];
}

/** A table's rows, each with its columns' names. Any other block stays whole. */
export function rowsOrWhole(block: string): string[] {
  const [header, ...rows] = tableIn(block) ?? [];
  if (!header) return [block];
  return rows.map((row) => `- ${row.flatMap((cell, i) => cell ? `${header[i] ?? ""}: ${cell}` : []).join(", ")}`);
}

export function isCode(block: string): boolean {
  return /^(?:```|~~~)/.test(block);
}

export function isLinkToNote(block: string): boolean {
  return /^(?:[-*+]|\d+\.)?\s*\**\[[^\]]*\]\([^):]*\.(?:md|rst|adoc)\)/.test(block);
}

/** Read by line, because what agents write there is often not valid YAML. */
function fieldsIn(matter: string): Map<string, string> {
  const fields = new Map<string, string>();
  let last = "";
  for (const line of matter.split("\n").filter((line) => !/^\s*#/.test(line))) {
    const [, key, value = ""] = /^\s*([\w-]+) ?[:=](?:\s+(.*))?$/.exec(line) ?? [];
    last = key?.toLowerCase() ?? last;
    fields.set(last, key ? value.replace(/^[>|][+-]?$/, "") : `${fields.get(last) ?? ""} ${line}`);
  }
  return new Map([...fields].map(([key, value]) => [key, oneLine(value).replace(/^(["'])(.*)\1$/, "$2")]));
}

function chaptersIn(body: string): Chapter[] {
  const lines = body.split("\n");
  const starts = blockStarts(body.replace(/^(#{2,6})(?=[^#\s])/gm, "$1 ").replace(/^( *)•/gm, "$1-"));
  const chapters: Chapter[] = [{ level: 0, title: "", trail: [], blocks: [] }];
  let open: Chapter[] = [];
  for (const [i, { line, type }] of starts.entries()) {
    const source = lines.slice(line, starts[i + 1]?.line).join("\n").trim();
    if (type === "heading" || (type === "paragraph" && boldWords(source) && !/[:：]./.test(boldWords(source)!))) {
      const { level = BOLD_LEVEL, title: written } = headingWords(source);
      const title = oneLine(written.replaceAll("**", "")).replace(/[:：]$/, "");
      const above = open.filter((chapter) => chapter.level < level);
      const chapter = { level, title, trail: [...above.map(({ title }) => title), title], blocks: [] };
      open = [...above, chapter];
      chapters.push(chapter);
    } else if (type !== "comment" && type !== "rule") {
      const block = type === "fence" ? source : source.replace(/(?<!`)<!--[^]{0,2000}?-->/g, "").trim();
      if (block) chapters.at(-1)!.blocks.push(block);
    }
  }
  return chapters;
}
