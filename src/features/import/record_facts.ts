import { loose, oneLine } from "../../util/text.ts";
import { type Chapter, isCode, type ParsedMarkdown, tableIn } from "./parsed_markdown.ts";
import { LINK, plainInline } from "./plain_inline.ts";
import { firstStatusWord, soleStatus } from "./status_words.ts";

export const STATUS =
  /^(?:(?:(?:adr|current|decision) )?status|state|statut|etat|estado|stato|статус|ステータス|状態|状态)$/;
export const DATE = /^(?:(?:decision )?date|decided(?: on)?|created|datum|fecha|data|дата|日付|日期)$/;
export const DECISION =
  /^(?:(?:the |final )?decisions?(?: outcome| made| and rationale)?|outcome|chosen option|entscheidung|decisao|decisione|besluit|решение|決定(?:事項|内容)?|决策|决定)$/;
export const CONTEXT = /^(?:context|kontext|contest|background|problem|контекст|コンテキスト|背景|上下文)/;

const LABELLED = /^([^:：\n]{1,40})[:：]\s*([^]+)$/;
const EXPLAINED = /^([^:：\d]{1,30}?)(?:[:：]| [-–—=] )[^\d⟦]+$/;
const LINKS = /^(?:links|related|more information|meta)/;
const ABOUT_ITSELF = /^\P{L}*(?:\w+:\s*)?this (?:adr|record|decision) (?:is|was|has)\b/iu;
/** No sentence ends with one of these. */
const UNFINISHED =
  /\b(?:is|are|was|were|be|been|ha[sd]|have|the|an?|and|or|not|now|then|later|of|to|by|in|we|that|which|partially|partly)$/i;

/** A heading's or a label's words, for comparing. */
export function labelOf(text: string): string {
  return loose(text).normalize().replace(/[^\p{L}]+/gu, " ").trim();
}

/** The label of a line such as `**Decision:** …`, or nothing. */
export function labelBefore(line: string): string {
  return labelOf(LABELLED.exec(`${line} `)?.[1] ?? "");
}

export function isBody(title: string): boolean {
  return DECISION.test(labelOf(title)) || CONTEXT.test(labelOf(title));
}

/** All that a record says of itself, as plain statements. Where it has a label, one reads `label: value`. */
export function headerFactsOf({ fields, chapters }: ParsedMarkdown): string[] {
  const firstOfBody = chapters.findIndex(({ title, level }) => level > 1 && isBody(title));
  const stated = chapters.flatMap((chapter, i) => {
    const label = labelOf(chapter.title);
    const statements = withLegendAsChoice(statementsIn(chapter));
    if (STATUS.test(label) || DATE.test(label) || /^super[sc]ede[sd](?: by)?$/.test(label)) {
      // A status in bold reads as a heading of its own.
      const next = chapters[i + 1];
      const isBelow = next?.trail.at(-2) === chapter.title && (!statements.length || !next.blocks.length);
      const all = isBelow ? [...statements, plainInline(next.title), ...statementsIn(next)] : statements;
      if (!all.length) return /^superseded$/.test(label) && i < firstOfBody ? [label] : [];
      return STATUS.test(label) ? [`${label}: ${all.join("\n")}`, ...all] : all.map((each) => `${label}: ${each}`);
    }
    const title = plainInline(chapter.title, badge);
    const isHead = firstOfBody < 0
      ? i < 2 || (i === 2 && (!chapter.blocks.length || !chapters[1]!.blocks.length && chapter.level > 6))
      : i < firstOfBody;
    if (isHead && !chapter.trail.slice(1).some(isAboutOptions)) {
      const end = statements.findIndex((each) => isBody(labelBefore(each)) || isAboutOptions(labelBefore(each)));
      const head = statements.slice(0, end < 0 ? undefined : end);
      const later = statements.slice(head.length).filter((each) => isField(each) || ABOUT_ITSELF.test(each));
      return [...i > 1 || isField(title) || soleStatus(title) ? [title] : [], ...head, ...later];
    }
    const hasFields = LINKS.test(label) || (firstOfBody < 0 && i === 2);
    return [title, ...statements].filter((each) => ABOUT_ITSELF.test(each) || (hasFields && isField(each)));
  });
  const matter = [...fields].filter(([key]) => key !== "title")
    .map(([key, value]) => `${key.replace(/[-_]/g, " ")}: ${plainInline(value)}`);
  return [...matter, ...stated];
}

export function valuesOf(facts: readonly string[], label: RegExp): string[] {
  return facts.flatMap((fact) => {
    const [, name = "", value] = LABELLED.exec(fact) ?? [];
    return value?.trim() && label.test(labelOf(name)) ? [value] : [];
  });
}

/** Its lines and its tables' cells as plain text. A sentence that was wrapped is whole again. */
export function statementsIn({ blocks }: Pick<Chapter, "blocks">): string[] {
  const statements: string[] = [];
  for (const statement of blocks.filter((block) => !isCode(block)).flatMap(statementsOfBlock)) {
    const label = labelOf(statements.at(-1) ?? "");
    const isValue = (STATUS.test(label) || DATE.test(label)) && !/\d/.test(statements.at(-1)!) &&
      !/^\p{L}[\p{L} ]*:/u.test(statement);
    statements.push(isValue ? `${statements.pop()!.replace(/[:：]$/, "")}: ${statement}` : statement);
  }
  return statements;
}

/** A table may have its labels down the side or along the top. */
export function labelledCells(table: readonly string[][]): string[] {
  const [header = [], ...rows] = table;
  const isFactLabel = (cell: string): boolean => STATUS.test(labelOf(cell)) || DATE.test(labelOf(cell));
  const isAlongTop = header.length !== 2 || isFactLabel(header[1]!) ||
    (rows.length === 1 && STATUS.test(labelOf(header[0]!)) && !firstStatusWord(header[1]!));
  return isAlongTop
    ? rows.flatMap((row) => row.map((cell, i) => `${header[i]}: ${cell}`))
    : table.map(([label = "", value = ""]) => `${label.replace(/:(?=\W*$)/, "")}: ${value}`);
}

/** A template may explain each status on a line of its own. Left in a record, those lines only offer a choice. */
function withLegendAsChoice(statements: string[]): string[] {
  const legend = statements.filter(statusExplainedIn);
  const words = legend.map(statusExplainedIn);
  const isLegend = new Set(words.map(soleStatus)).size > 2 && new Set(words).size === words.length;
  if (!isLegend) return statements;
  return [...statements.filter((statement) => !legend.includes(statement)), words.join(" | ")];
}

/** The word that opens a line such as "Deprecated - no longer used". A step of a history has a date or a link. */
function statusExplainedIn(statement: string): string {
  const word = loose(EXPLAINED.exec(statement)?.[1] ?? "");
  return soleStatus(word) ? word : "";
}

function isField(statement: string): boolean {
  const label = labelBefore(statement);
  return STATUS.test(label) || DATE.test(label) || /^\W*(?:super[sc]|replace[sd]\b)/i.test(statement);
}

function isAboutOptions(title: string): boolean {
  return /^(?:\w+ )?(?:options|alternatives)(?: considered)?$/.test(labelOf(title));
}

function statementsOfBlock(block: string): string[] {
  const table = tableIn(block);
  if (table) return labelledCells(table).map((cell) => oneLine(plainInline(cell, badge)));
  const unquoted = block.replace(/^[ \t>]+/gm, "").replace(/\[ \][^[\n]*|\[x\]/gi, "");
  const statements: string[] = [];
  for (const line of plainInline(unquoted, badge).split(/\n| [|·] (?=\w+:)/).map(oneLine).filter(Boolean)) {
    const last = statements.at(-1);
    if (last && goesOn(last, line)) statements[statements.length - 1] = `${last} ${line}`;
    else statements.push(line.replace(/^(?:[-*+•]|\d+\.)(?:\s+|$)/, ""));
  }
  return statements.filter(Boolean).map((statement) => statement.replace(LINK, unlinkedStatus));
}

function goesOn(line: string, next: string): boolean {
  if (/^(?:[-*+•] |\p{L}[\p{L} ]{0,20}:(?!\/))/u.test(next)) return false;
  if (UNFINISHED.test(line) || /(?:,|\bsuper[sc]ee?des)$|⟦[^⟧]*$/i.test(line)) return true;
  const isShort = line.split(" ").length < 5;
  return !isShort && !/[.!?:⟧]$/.test(line) && /^\p{Ll}/u.test(next);
}

/** A status may be a link to where it is explained. */
function unlinkedStatus(link: string, words: string): string {
  return !words || soleStatus(words.replace(/^\s*status:/i, "")) ? words : link;
}

/** A badge has its status in its words or its address. Any other image says nothing. */
function badge(alt: string, address: string): string {
  const name = /badge|shields/i.test(address) ? address.replace(/^\w+:\/\/[^/]*|%20|_/g, " ") : "";
  if (!soleStatus(alt) && !/status|adr|decision/i.test(`${alt} ${name}`)) return "";
  const word = firstStatusWord(name) ?? firstStatusWord(alt);
  return word ? ` Status: ${word.status} ` : "";
}
