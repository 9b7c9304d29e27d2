import { relative } from "pathe";
import { entriesOf } from "../util/files.ts";
import { digest } from "../util/text.ts";
import { localPath, readLocal, writeLocal } from "./local.ts";
import type { Store } from "./locate.ts";
import { aboutToChange } from "./transaction.ts";

/** One state that a thread has had. History is kept outside every checkout, so it outlives a removed worktree. */
export interface Version {
  thread: string;
  /** Counts up from 1, and stays the same when older versions expire. */
  number: number;
  at: number;
  name: string;
}

const VERSION_FILE = /^(\d+)-(\d+)-(\w+)\.md$/;

/** Records a thread's text, unless that is already its latest version. */
export function keepVersion(store: Store, project: string, thread: string, text: string, now: number): void {
  const latest = versionsOf(store, project, thread).at(-1);
  const ending = `-${digest(text)}.md`;
  if (latest?.name.endsWith(ending)) return;
  const name = `${historyFolder(store, project)}/${thread}/${(latest?.number ?? 0) + 1}-${now}${ending}`;
  aboutToChange(localPath(store, name));
  writeLocal(store, name, text);
}

/** Keeps a file that is no thread, and returns where. */
export function keepFile(store: Store, project: string, name: string, text: string): string {
  writeLocal(store, `${historyFolder(store, project)}/${name}`, text);
  return localPath(store, historyFolder(store, project));
}

/** Oldest first. */
export function versionsOf(store: Store, project: string, thread: string): Version[] {
  const folder = `${historyFolder(store, project)}/${thread}`;
  return entriesOf(localPath(store, folder)).flatMap(({ name }) => {
    const match = VERSION_FILE.exec(name);
    return match ? [{ thread, number: Number(match[1]), at: Number(match[2]), name: `${folder}/${name}` }] : [];
  }).sort((a, b) => a.number - b.number);
}

export function threadsWithHistory(store: Store, project: string): string[] {
  return entriesOf(localPath(store, historyFolder(store, project))).filter((entry) => entry.isDirectory)
    .map(({ name }) => name).sort();
}

export function textOfVersion(store: Store, version: Version): string {
  return readLocal(store, version.name) ?? "";
}

/** One repository can have several stores, in different folders, with the same project ids. */
export function historyFolder(store: Store, project: string): string {
  const place = store.repo ? relative(store.repo.top, store.root) : "";
  return `history/${project}${place && `.${digest(place)}`}`;
}
