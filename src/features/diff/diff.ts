import { documentsOf } from "../../model/documents.ts";
import { shortId } from "../../model/ids.ts";
import { shownText } from "../../model/shown.ts";
import { blocksIn, itemsOf, type Summary } from "../../model/summary.ts";
import { itemsNotIn } from "../../model/summary_edits.ts";
import { faultsIn } from "../../model/text_faults.ts";
import type { Thread } from "../../model/thread.ts";
import { shownPath } from "../../store/locate.ts";
import { explain } from "../../util/problem.ts";
import type { Changes } from "./changed_threads.ts";

export interface Differences {
  threads: {
    project: string;
    thread: string;
    state: "new" | "changed" | "deleted" | "damaged";
    files: string[];
    fields: string[];
    added: Listed[];
    removed: Listed[];
    /** How what was added differs from what it seems. */
    warnings: string[];
  }[];
  otherFiles: string[];
}

interface Listed {
  id: string;
  section: string;
  text: string;
}

/** What has changed for the store's readers, whether that is in thread files or in notes. */
export function differencesIn({ store, changed, otherFiles }: Changes): Differences {
  const threads = changed.map(({ workspace, id, files, before, after }): Differences["threads"][number] => {
    const [was, is] = after?.damage ? [[], []] : [before?.summary ?? [], after?.summary ?? []];
    return {
      project: workspace.project.id,
      thread: id,
      state: after?.damage ? "damaged" : !after ? "deleted" : before ? "changed" : "new",
      files: files.map((path) => shownPath(store, path)),
      fields: after?.damage ? [explain(after.damage)] : before && after ? changedFields(before, after) : [],
      added: listed(itemsNotIn(is, was), idsIn(after)),
      removed: listed(itemsNotIn(was, is), idsIn(before)),
      warnings: newFaults(was, is),
    };
  });
  return { threads, otherFiles: otherFiles.map((path) => shownPath(store, path)) };
}

function changedFields(before: Thread, after: Thread): string[] {
  return (["title", "parentId", "status", "mergedInto", "branch", "paths"] as const)
    .map((key) => [key, String(before[key] ?? "") || "none", String(after[key] ?? "") || "none"])
    .filter(([, was, is]) => was !== is).map(([key, was, is]) => `${key}: ${was} → ${is}`);
}

function listed(summary: Summary, ids: ReadonlyMap<string, string>): Listed[] {
  return itemsOf(summary).filter(({ wording }) => wording).map(({ key, identity, section, wording }) => ({
    id: ids.get(key) ?? shortId(identity),
    section: shownText(section.replace(/^#/, "")) || "text",
    text: wording,
  }));
}

function idsIn(thread: Thread | undefined): Map<string, string> {
  return new Map(thread && documentsOf(thread).map(({ key, id }) => [key, id]));
}

export function newFaults(before: Summary, after: Summary): string[] {
  const known = new Set(blocksIn(before).map(({ source }) => source));
  return faultsIn(after).filter(({ source }) => !known.has(source)).map(({ message }) => message);
}
