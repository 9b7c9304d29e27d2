import { basename, dirname } from "pathe";
import { excerpt } from "../../util/text.ts";
import { type Chapter, type ParsedMarkdown, parseMarkdown } from "./parsed_markdown.ts";
import { dateIn, type Extraction, leftOut, type SourceText } from "./extraction.ts";
import {
  DATE,
  headerFactsOf,
  labelOf,
  offersStatuses,
  type RecordStatus,
  recordStatusOf,
  replacedIn,
  STATUS,
  valuesOf,
} from "./record_status.ts";

interface DecisionRecord {
  source: string;
  markdown: ParsedMarkdown;
  facts: string[];
  status?: RecordStatus;
}

const DECISION =
  /^(?:(?:the |final )?decisions?(?: outcome| made| and rationale)?|outcome|chosen option|entscheidung|decisao|decisione|besluit|решение|決定(?:事項|内容)?|决策|决定)$/;
const CONTEXT = /^(?:context|kontext|contest|background|problem|контекст|コンテキスト|背景)/;

/** Whether a file outside any folder of records is one all the same. */
export function isDecisionRecord(text: string): boolean {
  const markdown = parseMarkdown(text);
  const has = (pattern: RegExp): boolean => chapterNamed(markdown, pattern) !== undefined;
  return has(DECISION) && (has(CONTEXT) || valuesOf(headerFactsOf(markdown, isBody), STATUS).length > 0);
}

/** Nygard's and MADR's records. They are read together, because often only the newer one says what it replaces. */
export function readDecisionRecords(files: readonly SourceText[]): Extraction[] {
  const records = files.map(({ source, text }): DecisionRecord => {
    const markdown = parseMarkdown(text);
    const facts = headerFactsOf(markdown, isBody);
    return { source, markdown, facts, status: recordStatusOf(facts) };
  });
  const successors = new Map<DecisionRecord, DecisionRecord>();
  for (const newer of records.filter(wasDecided)) {
    for (const name of replacedIn(newer.facts)) {
      const older = records.filter(({ source }) =>
        source !== newer.source && dirname(source) === dirname(newer.source) &&
        (basename(source) === name || numberOf(source) === name)
      );
      if (older.length === 1) successors.set(older[0]!, newer);
    }
  }
  return records.map((record) => extractionOf(record, successors.get(record)));
}

function extractionOf(record: DecisionRecord, successor?: DecisionRecord): Extraction {
  const { source, markdown, facts, status } = record;
  if (isTemplate(record)) return leftOut(source, "a template");
  if (/^(?:readme|_?index|toc|summary)\./i.test(basename(source)) && !chapterNamed(markdown, DECISION)) {
    return leftOut(source, "an index");
  }
  if (successor) return leftOut(source, `superseded by ${basename(successor.source)}`);
  if (!status) return leftOut(source, `its status, "${excerpt(valuesOf(facts, STATUS)[0]!)}", is not one we know`);
  if (status === "proposed") return leftOut(source, "only proposed");
  if (status === "superseded" || status === "deprecated") return leftOut(source, status);

  const title = titleOf(record);
  const at = dateIn(valuesOf(facts, DATE)[0]) ?? dateIn(valuesOf(facts, STATUS).join(" ")) ??
    dateIn(basename(source).replace(/^(\d{4})(\d\d)(\d\d)/, "$1-$2-$3"));
  if (status === "rejected") {
    // Its own words say "we will", which must not be quoted.
    const text = `Proposed and rejected: ${title}`;
    return { source, items: [{ section: "dead-ends", text, at, isDigest: true }], omissions: [] };
  }
  const decision = textUnder(markdown, DECISION);
  const body = decision ? [decision, labelled("Context", textUnder(markdown, CONTEXT))] : proseOf(markdown);
  if (!body.length) return leftOut(source, "it has no text");
  const text = `${title}: ${body.join("\n")}`;
  return { source, items: [{ section: "decisions", text, at, isDigest: true }], omissions: [] };
}

function wasDecided(record: DecisionRecord): boolean {
  return !isTemplate(record) && ["accepted", "superseded", "deprecated"].includes(record.status ?? "");
}

function isTemplate({ source, facts }: DecisionRecord): boolean {
  return /(?:^|\/)templates?\/|(?:^|\/)(?:adr|[0x_.-])*template[^/]*$/i.test(source) || offersStatuses(facts);
}

function isBody(title: string): boolean {
  return DECISION.test(labelOf(title)) || CONTEXT.test(labelOf(title));
}

function numberOf(source: string): number {
  return Number(/^\D{0,12}(\d+)/.exec(basename(source))?.[1]);
}

function titleOf({ source, markdown: { fields, chapters } }: DecisionRecord): string {
  const first = chapters[1]?.title ?? "";
  const heading = isBody(first) || STATUS.test(labelOf(first)) ? "" : first;
  const title = fields.get("title") || heading || basename(source, ".md").replaceAll("-", " ");
  return title.replace(/^(?:\[?adr[\s#-]*\d+\]?[\s.:–—-]+|\d+\s?[.:–—-]\s+|0\d+\s+)/i, "");
}

function chapterNamed({ chapters }: ParsedMarkdown, name: RegExp): Chapter | undefined {
  return chapters.find(({ title }) => name.test(labelOf(title)));
}

/** With what is under its sub-headings, and without code. */
function textUnder(markdown: ParsedMarkdown, name: RegExp): string {
  const own = chapterNamed(markdown, name);
  if (!own) return "";
  const after = markdown.chapters.slice(markdown.chapters.indexOf(own) + 1);
  const end = after.findIndex(({ level }) => level <= own.level);
  const below = after.slice(0, end < 0 ? undefined : end)
    .map((chapter) => labelled(chapter.title, proseIn(chapter).join("\n")) || chapter.title);
  return [...proseIn(own), ...below].join("\n");
}

/** For a record whose headings we don't know. */
function proseOf({ chapters }: ParsedMarkdown): string[] {
  const isFact = (text: string): boolean => [STATUS, DATE].some((name) => name.test(labelOf(text.split(/[:：]/)[0]!)));
  return chapters.filter(({ title }) => !isFact(title)).flatMap((chapter, i) => {
    const text = proseIn(chapter).filter((block) => !isFact(block)).join("\n");
    return text ? [i > 1 ? labelled(chapter.title, text) : text] : [];
  });
}

function proseIn({ blocks }: Chapter): string[] {
  return blocks.filter((block) => !/^(?:```|~~~)/.test(block));
}

function labelled(label: string, text: string): string {
  return text && `${label}: ${text}`;
}
