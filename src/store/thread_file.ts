import { format1Ids, format1Sections } from "../model/format1.ts";
import { idFrom } from "../model/ids.ts";
import { parseSummary, renderSummary, type Summary } from "../model/summary.ts";
import { isSameText } from "../model/text_change.ts";
import { newThread, ROOT, type Status, STATUSES, type Thread, withLazySummary } from "../model/thread.ts";
import { Damage } from "../util/problem.ts";
import {
  type Field,
  isPlain,
  list,
  listOrNone,
  map,
  noneOrList,
  parseFrontMatter,
  renderFrontMatter,
  scalar,
  word,
} from "./front_matter.ts";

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
  "carried",
  "takenBack",
  "fingerprints",
  "addedBy",
  "setAt",
  "folded",
  "repeats",
];

/** The file's name is the identity, not its `id` line. `isOld` says that version 0.4 wrote the store. */
export function parseThread(id: string, text: string, file: string, isOld = false): Thread {
  const { fields, foreign, body } = parseFrontMatter(text, file, KEYS);
  const parent = word(fields.get("parentId"));
  const mergedInto = word(fields.get("mergedInto"));

  const header = newThread(id, {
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
    carried: mergedInto ? listOrNone(fields.get("carried")) : undefined,
    takenBack: listOrNone(fields.get("takenBack")),
    fingerprints: map(fields.get("fingerprints")),

    setAt: map(fields.get("setAt")),
    folded: list(fields.get("folded")),
    repeats: list(fields.get("repeats")),
    foreign,
  });
  return withLazySummary(header, () => withGuests(parseSummary(body), map(fields.get("addedBy"))), /\p{L}/u.test(body));
}

export function renderThread(thread: Thread): string {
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
    carried: thread.mergedInto && noneOrList(thread.carried),
    takenBack: thread.mergedInto && thread.takenBack,
    fingerprints: thread.fingerprints,
    addedBy: guestsIn(thread.summary),
    setAt: thread.setAt,
    folded: thread.folded,
    repeats: thread.repeats,
  };
  return renderFrontMatter(values, thread.foreign, renderSummary(thread.summary));
}

/** Whether two states of a thread say the same, whenever and however they were written. */
export function isSameState(a: Thread, b: Thread): boolean {
  const header = (thread: Thread): string =>
    renderThread({ ...thread, updatedAt: "", commit: undefined, folded: [], repeats: [], setAt: {}, summary: [] });
  return !a.isDeleted === !b.isDeleted && header(a) === header(b) && isSameText(a.summary, b.summary);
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

/** Who added each item that the thread's author didn't, by the ids that every version knows. */
function guestsIn(summary: Summary): Record<string, string> {
  const sections = format1Sections(summary);
  return Object.fromEntries(summary.flatMap(({ items }, i) =>
    items.filter(({ addedBy }) => addedBy !== undefined)
      .flatMap((item) => format1Ids(sections[i]!, item).map((id) => [id, item.addedBy!]))
  ));
}

function withGuests(summary: Summary, guests: Record<string, string>): Summary {
  if (!Object.keys(guests).length) return summary;
  const sections = format1Sections(summary);
  return summary.map((part, i) => ({
    ...part,
    items: part.items.map((item) => ({ ...item, addedBy: guests[format1Ids(sections[i]!, item)[0] ?? ""] })),
  }));
}
