import { basename } from "pathe";
import { excerpt } from "../../util/text.ts";
import { isEndedRow, LOG_NAME, statusOfEntry } from "./decision_logs.ts";
import { dateIn, type Extraction, leftOut, type SourceItem, type SourceText, stemOf } from "./extraction.ts";
import { type Chapter, isLinkToNote, parseMarkdown, rowsOrWhole } from "./parsed_markdown.ts";
import { dateOpening, piecesOf, REASON } from "./pieces.ts";
import { DECISION, labelOf } from "./record_facts.ts";
import { marksInFolders, marksInTitle, reasonFor, standingOf } from "./record_status.ts";
import { statedPaths } from "./stated_paths.ts";
import { hasEnded } from "./status_words.ts";

/** In a log of decisions, these headings go on with the entry before them. */
const SEQUEL = /^(?:rationale|why|how to apply|implications?|implementation(?: details)?|consequences)$/i;
const LASTING = /decision|pattern|preference|learning|insight|lesson|consideration|決定|决策/i;
const PASSING = "where work stood, which would soon be untrue";
/** What a memory bank's files are created with. */
const BOILERPLATE = /^This file (?:records|tracks|provides|documents)\b[^]{0,400}$|^[-*]$|Log of updates made\.?$/;

/** An entry of a table of contents, or a copyright line. */
const APPARATUS = /^(?:(?:\s*(?:[-*+]|\d+\.)\s+\[[^\]]*\]\(#[^)]*\))+|(?:copyright\W+(?:c\W+)?|©\s*)\d{4}.*)$/i;

/** A file of a memory bank. Two of them are about the work in hand, and only their decisions and lessons last. */
export function readMemoryBank(file: SourceText): Extraction {
  const isPassing = /^(?:active[-_]?context|progress|tasks)\./i.test(basename(file.source));
  return readNotes(file, ({ trail }) => !isPassing || trail.some((title) => LASTING.test(title)));
}

/** Free Markdown, as agents keep it for themselves. Each item opens with the headings that it was under. */
export function readNotes(file: SourceText, lasts: (chapter: Chapter) => boolean = () => true): Extraction {
  const { source } = file;
  const markdown = parseMarkdown(file.text);
  const { fields, chapters } = markdown;
  if (fields.get("type") === "user") return leftOut(source, "about a person, not the project");
  const ofFile = standingOf([`status: ${fields.get("status") ?? ""}`], marksInFolders(file.folders));
  if (hasEnded(ofFile)) return leftOut(source, ofFile);
  const subject = fields.get("name") || fields.get("title") || stemOf(source).replace(/[-_]/g, " ");
  const written = dateIn(fields.get("modified") ?? fields.get("date"));
  const paths = statedPaths({ ...markdown, chapters: [] });
  // A Cursor rule's description says when to read it.
  if (!/\.mdc$/i.test(source)) chapters[0]!.blocks.unshift(...[fields.get("description") ?? ""].filter(Boolean));

  const isLog = LOG_NAME.test(stemOf(source));
  const items: SourceItem[] = [];
  const omissions: string[] = [];
  /** The latest date under each heading that is still open. */
  const dates: (string | undefined)[] = [];
  let skipped: Chapter | undefined;
  const joined = withSequels(chapters);
  for (const [i, chapter] of joined.entries()) {
    const { trail, title } = chapter;
    if (skipped && chapter.level > skipped.level) continue;
    const facts = statusOfEntry(joined, i);
    const standing = standingOf(facts, marksInTitle(title));
    // "Status: pending" is about some work unless it is on an entry of a log.
    const isEntry = isLog && chapter.level > 1;
    skipped = standing !== "accepted" && (isEntry || hasEnded(standing)) && chapter.level > 0 ? chapter : undefined;
    const inherited = dates.slice(0, trail.length).findLast((date, depth) => depth > 0 && date);
    let at = dateIn(title) ?? inherited;
    if (skipped && standing === "rejected" && isEntry) {
      at = chapter.blocks.map(dateOpening).find(Boolean) ?? at ?? written;
      items.push({ section: "dead-ends", text: `Proposed and rejected: ${title}`, at, paths });
    } else if (skipped) omissions.push(`"${excerpt(title)}": ${reasonFor(standing, facts)}`);
    if (skipped) continue;

    const all = chapter.blocks.filter((block) => !BOILERPLATE.test(block) && !APPARATUS.test(block)).flatMap(
      rowsOrWhole,
    );
    const { ended = [], blocks = [] } = Object.groupBy(all, (block) => isLog && isEndedRow(block) ? "ended" : "blocks");
    omissions.push(...ended.map((block) => `"${excerpt(block, 50)}" no longer holds`));
    const { links = [], prose = [] } = Object.groupBy(blocks, (block) => isLinkToNote(block) ? "links" : "prose");
    if (links.length) omissions.push("its links to other files are an index");
    if (prose.length && !lasts(chapter)) omissions.push(`"${excerpt(title || subject)}" is ${PASSING}`);
    else {
      const label = trail.slice(-2).join(" / ") || subject;
      for (const piece of piecesOf(prose, at !== undefined)) {
        at = dateIn(title) ?? dateOpening(piece) ?? at;
        items.push({ section: "decisions", text: `${label}:\n${piece}`, at: at ?? written, paths });
      }
    }
    dates.length = trail.length;
    dates.push(at);
  }
  if (!items.length && !omissions.length) return leftOut(source, "it has no text");
  return { source, items, omissions: [...new Set(omissions)] };
}

function withSequels(chapters: readonly Chapter[]): Chapter[] {
  const joined: Chapter[] = [];
  for (const chapter of chapters) {
    const [first, ...rest] = chapter.blocks;
    const decision = REASON.test(labelOf(chapter.title)) ? decisionBeside(chapter, joined) : undefined;
    const host = decision ?? (SEQUEL.test(chapter.title) ? joined.at(-1) : undefined);
    if (host && first) host.blocks.push(`${chapter.title}:\n${first}`, ...rest);
    else joined.push({ ...chapter, blocks: [...chapter.blocks] });
  }
  return joined;
}

/** The "Decision" of the same entry, which other headings may have come after. */
function decisionBeside({ level, trail }: Chapter, earlier: readonly Chapter[]): Chapter | undefined {
  if (trail.length < 3) return undefined;
  const found = earlier.findLast((chapter) => chapter.level < level || DECISION.test(labelOf(chapter.title)));
  return found?.level === level ? found : undefined;
}
