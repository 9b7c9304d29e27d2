import { staleItems } from "../../context/staleness.ts";
import { blobTexts } from "../../git/blobs.ts";
import { ABSENT } from "../../git/content.ts";
import { type FileChange, recentChanges } from "../../git/fates.ts";
import { wordingIn } from "../../model/document.ts";
import { isOnePlace, isPattern } from "../../model/item_paths.ts";
import { isProjects, type ViewItem } from "../../model/view.ts";
import { filesNamedIn, namesFile } from "../../view/by_file.ts";
import { existenceIn, isRecordable } from "../../workspace/checkout_paths.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { isRewritten } from "./rewritten.ts";

export interface Fate {
  path: string;
  what: "gone" | "renamed" | "rewritten";
  renamedTo?: string;
}

export interface Outdated {
  item: ViewItem;
  fates: Fate[];
}

type ChangesOf = (path: string) => FileChange[];

/** The items of which half the files, or one that their text names, are gone or have been rewritten. */
export function outdatedItems(workspace: Workspace, all: readonly ViewItem[]): Outdated[] {
  const { here } = workspace.store;
  let changes: Map<string, FileChange[]> | undefined;
  const historyOf: ChangesOf = (path) => {
    changes ??= here ? recentChanges(here) : new Map();
    return changes.get(path) ?? [];
  };
  const exists = existenceIn(workspace.store);
  const departure = (path: string): Fate => {
    const names = new Set([path]);
    for (const name of names) {
      if (exists(name)) return { path, what: "renamed", renamedTo: name };
      names.add(historyOf(name)[0]?.renamedTo ?? name);
    }
    return { path, what: "gone" };
  };
  const wasRemoved = (path: string): boolean => historyOf(path).some((each) => each.isDeletion || each.renamedTo);

  // Another branch's files can't be judged from here.
  const items = all.filter(isProjects);
  const rewritten = rewrittenFiles(workspace, items, historyOf);
  return items.flatMap((item): Outdated[] => {
    const { section, details: { paths = [], was = [] } } = item.document;
    const wording = wordingIn(item.document);
    // A file that wasn't there at the save, or that only the text names, may never have been the repository's.
    const recorded = paths.filter((_, i) => !was[i]?.startsWith(ABSENT));
    const named = paths.length || section === "dead-ends" ? [] : filesNamedIn(wording);
    const wasThere = (path: string): boolean =>
      (recorded.includes(path) && isOnePlace(path, was[paths.indexOf(path)])) || (!isPattern(path) && wasRemoved(path));
    const missing = [...recorded, ...named].filter((path) => isRecordable(path) && !exists(path) && wasThere(path));
    const fates = [
      ...missing.map(departure),
      ...(rewritten.get(item) ?? []).filter(exists).map((path): Fate => ({ path, what: "rewritten" })),
    ];
    const matters = 2 * fates.length >= paths.length || fates.some(({ path }) => namesFile(wording, path));
    return fates.length && matters ? [{ item, fates }] : [];
  });
}

function rewrittenFiles(
  { store, records }: Workspace,
  items: readonly ViewItem[],
  historyOf: ChangesOf,
): Map<ViewItem, string[]> {
  // A rule outlives the code that it governs.
  const described = items.filter(({ document }) => document.section !== "constraints");
  const stale = staleItems(records, described);
  const changed = described.flatMap((item) => {
    const { paths = [], was = [] } = item.document.details;
    return (stale.get(item) ?? []).filter((path) => paths.includes(path))
      .map((path) => ({ item, path, versions: versionsOf(was[paths.indexOf(path)]!, historyOf(path)) }));
  });
  if (!store.here || !changed.length) return new Map();

  const texts = blobTexts(store.here, changed.flatMap(({ path, versions }) => [`HEAD:${path}`, ...versions]));
  const verdicts = new Map<string, boolean>();
  const found = new Map<ViewItem, string[]>();
  for (const { item, path, versions } of changed) {
    const version = versions.find((id) => texts.has(id));
    const now = texts.get(`HEAD:${path}`);
    if (!version || now === undefined) continue;
    const key = `${version} ${path}`;
    if (!verdicts.has(key)) verdicts.set(key, isRewritten(texts.get(version)!, now));
    if (verdicts.get(key)) found.set(item, [...found.get(item) ?? [], path]);
  }
  return found;
}

/** What was saved in mid-edit was never committed as it stood, and then the commit that followed stands for it. */
function versionsOf(fingerprint: string, history: readonly FileChange[]): string[] {
  const [saved = "", committed] = fingerprint.split("/");
  const next = committed &&
    history.find(({ from }) => committed === ABSENT ? /^0+$/.test(from) : from.startsWith(committed));
  return [saved, next ? next.to : ""].filter((id) => /^[0-9a-f]{12,}$/.test(id));
}
