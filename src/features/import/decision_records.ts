import { basename, dirname } from "pathe";
import { dateIn, type Extraction, leftOut, type SourceText, stemOf } from "./extraction.ts";
import { isLinkToNote, type ParsedMarkdown, parseMarkdown } from "./parsed_markdown.ts";
import {
  CONTEXT,
  DATE,
  DECISION,
  headerFactsOf,
  isBody,
  labelBefore,
  labelOf,
  STATUS,
  valuesOf,
} from "./record_facts.ts";
import { marksInFolders, marksInTitle, reasonFor, type Standing, standingOf } from "./record_status.ts";
import { bodyOf, chapterNamed } from "./record_text.ts";
import { statedPaths } from "./stated_paths.ts";
import { amendmentIn, type Claim, claimsIn } from "./supersession.ts";

interface DecisionRecord {
  source: string;
  markdown: ParsedMarkdown;
  facts: string[];
  standing: Standing;
}

/** A later record, and the part that it replaces if not the whole. */
interface Successor {
  name: string;
  part?: string;
}

const INDEX = /^(?:readme|_?index|toc|summary)$/i;
const HOUSEKEEPING =
  /^(?:change[-_]?log|changes|history|contributing|licen[sc]e|code[-_]of[-_]conduct|glossary|todo)$/i;
/** A name with no subject but "template". `0007-email-template.md` is a record. */
const TEMPLATE = /^(?:m?adr|[0x_.-])*template|^(?:m?adr|decision|record|[\dxyn_. -])*template[\d_.-]*$/i;

/** Whether a file outside any folder of records is one all the same. */
export function isDecisionRecord(text: string): boolean {
  const markdown = parseMarkdown(text);
  const has = (pattern: RegExp): boolean => chapterNamed(markdown, pattern) !== undefined;
  const hasStatus = valuesOf(headerFactsOf(markdown), STATUS).length > 0;
  return has(DECISION) ? has(CONTEXT) || hasStatus : has(CONTEXT) && hasStatus;
}

/** Nygard's and MADR's records. They are read together, because often only the newer one says what it replaces. */
export function readDecisionRecords(files: readonly SourceText[]): Extraction[] {
  const records = files.map(recordOf);
  const successors = new Map(records.map((record): [DecisionRecord, Successor[]] => [record, []]));
  for (const newer of records.filter(({ standing }) => ["accepted", "superseded", "deprecated"].includes(standing))) {
    for (const claim of claimsIn(newer.facts)) {
      const older = recordMeant(claim, newer, records);
      if (older) successors.get(older)!.push({ name: basename(newer.source), part: claim.part });
    }
  }
  return records.map((record) => extractionOf(record, successors.get(record)!));
}

function recordOf({ source, text, folders }: SourceText): DecisionRecord {
  const markdown = parseMarkdown(text);
  const facts = headerFactsOf(markdown);
  const titles = [markdown.fields.get("title"), markdown.chapters[1]?.title, stemOf(source).replace(/\.|--/g, ":")];
  const marks = [...titles.flatMap((title) => marksInTitle(title ?? "")), ...marksInFolders(folders)];
  const isTemplate = /(?:^|\/)_?templates?\//i.test(source) || TEMPLATE.test(stemOf(source));
  return { source, markdown, facts, standing: isTemplate ? "template" : standingOf(facts, marks) };
}

/** Each folder may number its records anew, so the nearest that has the name or number counts. */
function recordMeant(
  { target }: Claim,
  newer: DecisionRecord,
  records: readonly DecisionRecord[],
): DecisionRecord | undefined {
  const named = records.filter(({ source }) =>
    source !== newer.source && (stemOf(source) === target || numberOf(source) === target)
  );
  const beside = named.filter(({ source }) => dirname(source) === dirname(newer.source));
  const meant = beside.length || typeof target === "number" ? beside : named;
  return meant.length === 1 ? meant[0] : undefined;
}

function extractionOf(record: DecisionRecord, successors: readonly Successor[]): Extraction {
  const { source, markdown, facts, standing } = record;
  if (standing === "template") return leftOut(source, reasonFor(standing, facts));
  if (isIndex(record)) return leftOut(source, "an index");
  if (HOUSEKEEPING.test(stemOf(source))) return leftOut(source, "not a record");
  const replacement = successors.find(({ part }) => !part);
  if (replacement) return leftOut(source, `superseded by ${replacement.name}`);
  if (standing !== "accepted" && standing !== "rejected") return leftOut(source, reasonFor(standing, facts));

  const title = titleOf(record);
  const at = dateIn(valuesOf(facts, DATE)[0]) ?? dateIn(valuesOf(facts, STATUS).join(" ")) ??
    dateIn(basename(source).replace(/^(\d{4})(\d\d)(\d\d)/, "$1-$2-$3"));
  const common = { at, paths: statedPaths(markdown), isDigest: true };
  if (standing === "rejected") {
    // Its own words say "we will", which must not be quoted.
    const text = `Proposed and rejected: ${title}`;
    return { source, items: [{ ...common, section: "dead-ends", text }], omissions: [] };
  }
  const body = bodyOf(markdown, title);
  if (!body) return leftOut(source, "it has no text");
  const amendments = new Set(successors.map(({ name, part }) => `${name} replaces ${part}`));
  const amendment = [...amendments].join("; ") || amendmentIn(facts);
  const text = `${title}${amendment ? ` (amended: ${amendment})` : ""}: ${body}`;
  return { source, items: [{ ...common, section: "decisions", text }], omissions: [] };
}

function isIndex({ source, markdown }: DecisionRecord): boolean {
  if (INDEX.test(stemOf(source))) {
    const isAboutRecords = /^(?:architectur\w+ )?(?:decision (?:records|log)|decisions|adrs)\b/;
    return !chapterNamed(markdown, DECISION) || isAboutRecords.test(labelOf(markdown.chapters[1]?.title ?? ""));
  }
  if (chapterNamed(markdown, DECISION) || !Number.isNaN(numberOf(source))) return false;
  const blocks = markdown.chapters.flatMap(({ blocks }) => blocks);
  return introducesRecords(markdown) || blocks.filter(isLinkToNote).length > blocks.length / 2;
}

/** A page of that title which has numbered headings has the records themselves. */
function introducesRecords({ chapters }: ParsedMarkdown): boolean {
  return /^(?:architectur\w+ )?decision records\b/.test(labelOf(chapters[1]?.title ?? "")) &&
    !chapters.some(({ title }) => /\d/.test(title));
}

function numberOf(source: string): number {
  return Number(/^\D{0,12}(\d+)/.exec(basename(source))?.[1]);
}

function titleOf({ source, markdown: { fields, chapters } }: DecisionRecord): string {
  const first = chapters[1]?.title ?? "";
  const heading = isBody(first) || STATUS.test(labelBefore(first) || labelOf(first)) ? "" : first;
  const title = fields.get("title") || heading || stemOf(source).replaceAll("-", " ");
  return title.replace(/^(?:\[?adr[\s#-]*\d+\]?[\s.:–—-]+|\d+\s?[.:–—-]\s+|0\d+\s+)/i, "");
}
