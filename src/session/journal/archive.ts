import { localPath, safeName, writeLocal } from "../../store/local.ts";
import type { Store } from "../../store/locate.ts";
import { entriesOf } from "../../util/files.ts";
import { digest } from "../../util/text.ts";

export const ARCHIVE = "archive";

/** Keeps a compaction's summary, so that a later compaction can't erase what this one knew. */
export function archiveSummary(store: Store, conversation: string, summary: string, now: number): void {
  const ending = `-${safeName(conversation)}-${digest(summary)}.md`;
  if (entriesOf(localPath(store, ARCHIVE)).some(({ name }) => name.endsWith(ending))) return;
  writeLocal(store, `${ARCHIVE}/${now}${ending}`, summary);
}

/** When a summary was made. An imported one is older than its file. */
export function summaryTimeOf(path: string): number | undefined {
  return Number(/\/(\d+)-[^/]*$/.exec(path)?.[1]) || undefined;
}
