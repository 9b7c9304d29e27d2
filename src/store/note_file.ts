import { idFrom } from "../memory/ids.ts";
import { itemIn, wordingOf } from "../memory/item.ts";
import type { Note } from "../memory/note.ts";
import { itemsOf, markerOf, parseSummary, renderSummary, type Section, type Summary } from "../memory/summary.ts";
import { setSection } from "../memory/summary_edits.ts";
import { Damage } from "../util/problem.ts";
import { list, map, parseFrontMatter, renderFrontMatter, scalar, word } from "./front_matter.ts";
import { statusOf } from "./thread_file.ts";

const KEYS = [
  "author",
  "branch",
  "time",
  "replaces",
  "status",
  "parentId",
  "mergedInto",
  "deleted",
  "paths",
  "fingerprints",
];
const STRUCK = /^~~(?!~)(.+)~~$/s;
/** An added item that only looks struck through is written with one more backslash before it. */
const LOOKS_STRUCK = /^\\*~~(?!~).+~~$/s;

export function noteId(time: number): string {
  return `${new Date(time).toISOString().replace(/[-:.]/g, "")}-${crypto.randomUUID().slice(0, 8)}`;
}

/** The ISO time in a note's id, or "". */
export function timeInId(id: string): string {
  const [, y, mo, d, h, mi, s, ms = "000"] = /^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)(\d{3})?Z/i.exec(id) ?? [];
  return y ? `${y}-${mo}-${d}T${h}:${mi}:${s}.${ms}Z` : "";
}

export function parseNote(id: string, text: string, file: string): Note {
  const { fields, body } = parseFrontMatter(text, file, KEYS);
  const named = timeInId(id);
  const time = Date.parse(named || (word(fields.get("time")) ?? ""));
  if (Number.isNaN(time)) throw new Damage(file, 1, "has no time, in its name or its front matter");
  const [parentId, mergedInto, deleted] = ["parentId", "mergedInto", "deleted"].map((key) => word(fields.get(key)));
  const [summary, hasStruck] = [parseSummary(body), body.includes("~~")];
  return {
    id,
    at: named || new Date(time).toISOString(),
    author: scalar(fields.get("author")),
    branch: word(fields.get("branch")) ?? "",
    added: !hasStruck
      ? summary.filter(({ items }) => items.length)
      : rewritten(summary, (text, marker) =>
        STRUCK.test(text) ? [] : marker + (LOOKS_STRUCK.test(text) ? text.slice(1) : text)),
    retracted: rewritten(
      hasStruck ? summary : [],
      (text) => STRUCK.test(text) ? `- ${text.slice(2, -2).replace(/^\\(?=[\\~])/, "")}` : [],
    ),
    replaces: list(fields.get("replaces")).map((name) => name.toLowerCase()),
    paths: list(fields.get("paths")),
    fingerprints: map(fields.get("fingerprints")),
    status: statusOf(fields.get("status"), file),
    parentId: parentId ? idFrom(parentId) : undefined,
    mergedInto: mergedInto ? idFrom(mergedInto) : fields.has("mergedInto") ? null : undefined,
    isDeleted: deleted ? deleted.toLowerCase() === "true" : undefined,
  };
}

export function renderNote(note: Note): string {
  const { author, branch, at: time, replaces, status, parentId, mergedInto, isDeleted: deleted, paths, fingerprints } =
    note;
  const added = rewritten(note.added, (text, marker) => marker + (LOOKS_STRUCK.test(text) ? `\\${text}` : text));
  const struck = rewritten(
    note.retracted,
    (text, marker) => `- ~~${wordingOf(marker + text).replace(/^[\\~]/, "\\$&")}~~`,
  );
  const body = struck.reduce(
    (summary, section) =>
      setSection(summary, { ...section, items: [...section.items, ...itemsOf(summary, section.name)] }),
    added,
  );
  const values = { author, branch, time, replaces, status, parentId, mergedInto, deleted, paths, fingerprints };
  return renderFrontMatter(values, [], renderSummary(body));
}

function rewritten(summary: Summary, change: (text: string, marker: string) => string | []): Summary {
  return summary.map((section): Section => ({
    ...section,
    items: section.items.flatMap(({ text }) => {
      const marker = markerOf(text);
      return change(text.slice(marker.length), marker);
    }).map((text) => itemIn(section.name, text)),
  })).filter(({ items }) => items.length);
}
