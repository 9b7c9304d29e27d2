// What each save changed, so that it can be undone whatever has been saved or committed since.
import { entriesOf } from "../util/files.ts";
import { digest } from "../util/text.ts";
import { localPath, readRecord } from "./local.ts";
import type { Store } from "./locate.ts";
import type { Records } from "./records.ts";
import { aboutToChange } from "./transaction.ts";

export const SAVES = "saves";

export interface SaveRecord {
  branch: string;
  author: string;
  changes: ThreadChange[];
}

export interface ThreadChange {
  /** A thread's id, or the name of a private memory. */
  thread: string;
  /** As Markdown, the items that it took out or changed, and those that it added or changed. */
  before: string;
  after: string;
  /** Likewise, as JSON, the files of the summary as a whole. */
  filesBefore: string;
  filesAfter: string;
}

/** Whose saves are meant. A terminal's are those of the whole clone. */
export interface SaveScope {
  project: string;
  conversation?: string;
}

const SHAPE: SaveRecord = {
  branch: "",
  author: "",
  changes: [{ thread: "", before: "", after: "", filesBefore: "", filesAfter: "" }],
};

export function recordSave(records: Records, scope: SaveScope, record: SaveRecord): void {
  const number = Number(namesIn(records.store).at(-1)?.split("-")[0] ?? 0) + 1;
  const name = `${SAVES}/${String(number).padStart(9, "0")}-${digest(scope.project)}-${
    digest(scope.conversation ?? "")
  }.json`;
  aboutToChange(localPath(records.store, name));
  records.replace(name, JSON.stringify(record));
}

export function lastSave(
  store: Store,
  { project, conversation }: SaveScope,
): SaveRecord & { name: string } | undefined {
  const wanted = `-${digest(project)}-${conversation ? digest(conversation) : ""}`;
  const name = namesIn(store).findLast((each) => each.includes(wanted));
  // One that is damaged undoes nothing, and must not let an earlier save go in its place.
  return name
    ? { branch: "", author: "", changes: [], ...readRecord(store, `${SAVES}/${name}`, SHAPE), name }
    : undefined;
}

export function forgetSave(records: Records, name: string): void {
  aboutToChange(localPath(records.store, `${SAVES}/${name}`));
  records.remove(`${SAVES}/${name}`);
}

function namesIn(store: Store): string[] {
  return entriesOf(localPath(store, SAVES)).map(({ name }) => name).filter((name) => /^\d+-.*\.json$/.test(name))
    .sort();
}
