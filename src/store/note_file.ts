import { markerOf } from "../markdown/wording.ts";
import { idFrom } from "../model/ids.ts";
import { type Item, itemFrom } from "../model/item.ts";
import type { Note } from "../model/note.ts";
import { parseSummary, type Part, renderSummary } from "../model/summary.ts";
import { addItems, mapItems, selectItems } from "../model/summary_edits.ts";
import { Damage } from "../util/problem.ts";
import {
  list,
  listOrNone,
  map,
  noneOrList,
  parseFrontMatter,
  renderFrontMatter,
  scalar,
  word,
} from "./front_matter.ts";
import { statusOf } from "./thread_file.ts";

const KEYS = [
  "author",
  "branch",
  "time",
  "replaces",
  "status",
  "parentId",
  "mergedInto",
  "carried",
  "deleted",
  "paths",
  "fingerprints",
  "retracts",
  "undoes",
  "layout",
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
  const summary = parseSummary(body, false);
  const isStruck = (item: Item): boolean => STRUCK.test(afterMarker(item));
  return {
    id,
    at: named || new Date(time).toISOString(),
    author: scalar(fields.get("author")),
    branch: word(fields.get("branch")) ?? "",
    added: mapItems(selectItems(summary, (item) => !isStruck(item)), (item, part) => {
      return LOOKS_STRUCK.test(afterMarker(item)) ? rewritten(item, part, afterMarker(item).slice(1)) : item;
    }),
    retracted: mapItems(selectItems(summary, isStruck), (item, part) => {
      const wording = afterMarker(item).slice(2, -2).replace(/^\\(?=[\\~])/, "");
      return itemFrom({ kind: "entry", source: `- ${wording}` }, part);
    }),
    retracts: listOrNone(fields.get("retracts")),
    undoes: fields.has("undoes") ? map(fields.get("undoes")) : undefined,
    layout: listOrNone(fields.get("layout")),
    replaces: list(fields.get("replaces")).map((name) => name.toLowerCase()),
    paths: list(fields.get("paths")),
    fingerprints: map(fields.get("fingerprints")),
    status: statusOf(fields.get("status"), file),
    parentId: parentId ? idFrom(parentId) : undefined,
    mergedInto: mergedInto ? idFrom(mergedInto) : fields.has("mergedInto") ? null : undefined,
    carried: listOrNone(fields.get("carried")),
    isDeleted: deleted ? deleted.toLowerCase() === "true" : undefined,
  };
}

export function renderNote(note: Note): string {
  const added = mapItems(note.added, (item, part) => {
    return LOOKS_STRUCK.test(afterMarker(item)) ? rewritten(item, part, `\\${afterMarker(item)}`) : item;
  });
  const struck = mapItems(note.retracted, (item, part) => {
    return itemFrom({ kind: "entry", source: `- ~~${item.source.slice(2).replace(/^[\\~]/, "\\$&")}~~` }, part);
  });
  const values = {
    author: note.author,
    branch: note.branch,
    time: note.at,
    replaces: note.replaces,
    status: note.status,
    parentId: note.parentId,
    mergedInto: note.mergedInto,
    carried: noneOrList(note.carried),
    deleted: note.isDeleted,
    paths: note.paths,
    fingerprints: note.fingerprints,
    retracts: note.retracts,
    undoes: note.undoes,
    layout: noneOrList(note.layout),
  };
  return renderFrontMatter(values, [], renderSummary(addItems(struck, added, false)));
}

function afterMarker({ kind, source }: Item): string {
  if (!source.includes("~~") || kind === "other") return "";
  const text = source.trim();
  return text.slice(markerOf(text).length);
}

function rewritten(item: Item, part: Part, rest: string): Item {
  const lead = item.source.slice(0, item.source.lastIndexOf(afterMarker(item)));
  return itemFrom({ kind: item.kind, source: lead + rest }, part);
}
