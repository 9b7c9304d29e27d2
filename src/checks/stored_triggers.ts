// The triggers of every check that a store has, with the files that they were made from. Only this is loaded for most calls.
import { readCache, writeCache } from "../store/cache.ts";
import { localPath } from "../store/local.ts";
import type { Store } from "../store/locate.ts";
import { personalFolder } from "../store/personal/folder.ts";
import { cacheOnlyRecords } from "../store/records.ts";
import { stampOf, type Watched } from "../store/stamp.ts";
import { statOf } from "../util/files.ts";
import { digest } from "../util/text.ts";
import type { Triggers } from "./triggers.ts";

export const CHECKS = "checks";
/** There while some conversation may have a check of its own, which no stored triggers know. */
export const TASK_CHECKS = `${CHECKS}/for-tasks`;

export interface StoredTriggers {
  triggers: Triggers;
  watched: Watched[];
}

/** Undefined if they aren't stored, or may have changed. */
export function storedTriggers(store: Store): Triggers | undefined {
  const stored = readCache<StoredTriggers>(cacheOnlyRecords(store), nameFor(store), "");
  const isCurrent = stored?.watched.every(({ paths, stamp }) => stampOf(paths) === stamp);
  return isCurrent && !mayHaveTaskChecks(store) ? stored!.triggers : undefined;
}

export function mayHaveTaskChecks(store: Store): boolean {
  return statOf(localPath(store, TASK_CHECKS)) !== undefined;
}

export function storeTriggers(store: Store, stored: StoredTriggers): void {
  writeCache(cacheOnlyRecords(store), nameFor(store), "", stored);
}

function nameFor({ dir, checkout }: Store): string {
  return `triggers-${digest(`${dir} ${checkout} ${personalFolder()}`)}`;
}
