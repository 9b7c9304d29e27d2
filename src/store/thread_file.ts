import { idFrom } from "../memory/ids.ts";
import { itemsOf, parseSummary, renderSummary } from "../memory/summary.ts";
import { mapItems } from "../memory/summary_edits.ts";
import { newThread, ROOT, type Status, STATUSES, type Thread } from "../memory/thread.ts";
import { Damage } from "../util/problem.ts";
import { type Field, isPlain, list, map, parseFrontMatter, renderFrontMatter, scalar, word } from "./front_matter.ts";

const KEYS = [
  "id",
  "title",
  "parentId",
  "author",
  "createdAt",
  "updatedAt",
  "status",
  "branch",
  "commit",
  "paths",
  "mergedInto",
  "fingerprints",
  "addedBy",
  "setAt",
  "folded",
];

/** The file's name is the identity, not its `id` line. `isOld` says that version 0.4 wrote the store. */
export function parseThread(id: string, text: string, file: string, isOld = false): Thread {
  const { fields, foreign, body } = parseFrontMatter(text, file, KEYS);
  const parent = word(fields.get("parentId"));
  const mergedInto = word(fields.get("mergedInto"));
  const addedBy = map(fields.get("addedBy"));
  return newThread(id, {
    title: titleOf(fields.get("title"), isOld) || id,
    parentId: id === ROOT ? null : parent === undefined ? ROOT : idFrom(parent),
    author: scalar(fields.get("author")),
    createdAt: word(fields.get("createdAt")) ?? "",
    updatedAt: word(fields.get("updatedAt")) ?? "",
    status: statusOf(fields.get("status"), file) ?? "active",
    branch: word(fields.get("branch")) || undefined,
    commit: word(fields.get("commit")) || undefined,
    paths: list(fields.get("paths")),
    mergedInto: mergedInto ? idFrom(mergedInto) : undefined,
    fingerprints: map(fields.get("fingerprints")),

    setAt: map(fields.get("setAt")),
    folded: list(fields.get("folded")),
    foreign,
    summary: mapItems(parseSummary(body), (item) => addedBy[item.id] ? { ...item, addedBy: addedBy[item.id] } : item),
  });
}

export function renderThread(thread: Thread): string {
  const guests = itemsOf(thread.summary).flatMap(({ id, addedBy }) => addedBy === undefined ? [] : [[id, addedBy]]);
  const values = {
    id: thread.id,
    title: thread.title,
    parentId: thread.parentId,
    author: thread.author,
    createdAt: thread.createdAt,
    updatedAt: thread.updatedAt,
    status: thread.status === "active" ? undefined : thread.status,
    branch: thread.branch,
    commit: thread.commit,
    paths: thread.paths,
    mergedInto: thread.mergedInto,
    fingerprints: thread.fingerprints,
    addedBy: Object.fromEntries(guests),
    setAt: thread.setAt,
    folded: thread.folded,
  };
  return renderFrontMatter(values, thread.foreign, renderSummary(thread.summary));
}

/** Whether two states of a thread say the same, whenever and however they were written. */
export function isSameState(a: Thread, b: Thread): boolean {
  const said = (thread: Thread): string =>
    renderThread({ ...thread, updatedAt: "", commit: undefined, folded: [], setAt: {}, summary: [] }) +
    renderSummary(thread.summary);
  return !a.isDeleted === !b.isDeleted && said(a) === said(b);
}

export function statusOf(field: Field | undefined, file: string): Status | undefined {
  const given = word(field)?.toLowerCase();
  const status = STATUSES.find((status) => status === given);
  if (given && !status) throw new Damage(file, field!.line, "has a status other than active, done or abandoned");
  return status;
}

/** Version 0.4 quoted nothing, so there, quotes that nothing needed are a part of the title. */
function titleOf(field: Field | undefined, isOld: boolean): string {
  const title = scalar(field);
  return isOld && field && (isPlain(title) || !field.raw.startsWith('"')) ? field.raw.trim() : title;
}
