import { basename } from "pathe";
import { excerpt } from "../../util/text.ts";
import { type Chapter, parseMarkdown, tableIn } from "./parsed_markdown.ts";
import { dateIn, type Extraction, leftOut, type SourceItem, type SourceText } from "./extraction.ts";

/** Short blocks under one heading are gathered into an item of about this size. */
const GATHERED = 700;
const LINK_LINE = /^(?:[-*+]|\d+\.)?\s*\**\[[^\]]*\]\([^):]*\.md\)/;
/** In a log of decisions, these headings go on with the entry before them. */
const SEQUEL = /^(?:rationale|why|how to apply|implications?|implementation(?: details)?|consequences)$/i;
const LASTING = /decision|pattern|preference|learning|insight|lesson|consideration|決定|决策/i;
const PASSING = "where work stood, which would soon be untrue";
/** What a memory bank's files are created with. */
const BOILERPLATE = /^This file (?:records|tracks|provides|documents)\b[^]{0,400}$|^[-*]$|Log of updates made\.?$/;

/** A file of a memory bank. Two of them are about the work in hand, and only their decisions and lessons last. */
export function readMemoryBank(file: SourceText): Extraction {
  const isPassing = /^(?:active[-_]?context|progress|tasks)\./i.test(basename(file.source));
  return readNotes(file, ({ trail }) => !isPassing || trail.some((title) => LASTING.test(title)));
}

/** Free Markdown, as agents keep it for themselves. Each item opens with the headings that it was under. */
export function readNotes({ source, text }: SourceText, lasts: (chapter: Chapter) => boolean = () => true): Extraction {
  const { fields, chapters } = parseMarkdown(text);
  if (fields.get("type") === "user") return leftOut(source, "about a person, not the project");
  const subject = fields.get("name") || fields.get("title") || basename(source, ".md").replace(/[-_]/g, " ");
  const written = dateIn(fields.get("modified") ?? fields.get("date"));
  chapters[0]!.blocks.unshift(...[fields.get("description") ?? ""].filter(Boolean));

  const items: SourceItem[] = [];
  const omissions: string[] = [];
  for (const chapter of withSequels(chapters)) {
    const { trail, title } = chapter;
    const blocks = chapter.blocks.filter((block) => !BOILERPLATE.test(block));
    const { links = [], prose = [] } = Object.groupBy(blocks, (block) => LINK_LINE.test(block) ? "links" : "prose");
    if (links.length) omissions.push("its links to other files are an index");
    if (prose.length && !lasts(chapter)) omissions.push(`"${excerpt(title || subject)}" is ${PASSING}`);
    else {
      const label = trail.slice(-2).join(" / ") || subject;
      for (const piece of piecesOf(prose)) {
        const at = dateIn(title) ?? dateIn(/^\W*(?:Date: )?\d{4}-\S+/.exec(piece)?.[0]) ?? written;
        items.push({ section: "decisions", text: `${label}:\n${piece}`, at });
      }
    }
  }
  if (!items.length && !omissions.length) return leftOut(source, "it has no text");
  return { source, items, omissions: [...new Set(omissions)] };
}

function withSequels(chapters: readonly Chapter[]): Chapter[] {
  const joined: Chapter[] = [];
  for (const chapter of chapters) {
    const [first, ...rest] = chapter.blocks;
    const last = joined.at(-1);
    if (last && first && SEQUEL.test(chapter.title)) last.blocks.push(`${chapter.title}:\n${first}`, ...rest);
    else joined.push({ ...chapter, blocks: [...chapter.blocks] });
  }
  return joined;
}

/** A table's rows get their columns' names, and a lead-in stays with what follows it. */
function piecesOf(blocks: readonly string[]): string[] {
  const pieces: string[] = [];
  for (const block of blocks.flatMap(rowsOrWhole)) {
    const last = pieces.at(-1);
    const joins = last !== undefined && !/^\W*\d{4}-\d\d-\d\d/.test(block) &&
      (last.length + block.length <= GATHERED || /[:：]\**$/.test(last));
    if (joins) pieces[pieces.length - 1] = `${last}\n${block}`;
    else pieces.push(block);
  }
  return pieces;
}

function rowsOrWhole(block: string): string[] {
  const [header, ...rows] = tableIn(block) ?? [];
  if (!header) return [block];
  return rows.map((row) => `- ${row.flatMap((cell, i) => cell ? `${header[i] ?? ""}: ${cell}` : []).join(", ")}`);
}
