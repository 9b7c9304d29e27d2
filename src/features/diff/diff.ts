import { itemsOf, type Summary } from "../../model/summary.ts";
import { itemsNotIn } from "../../model/summary_edits.ts";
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
  }[];
  otherFiles: string[];
}

interface Listed {
  section: string;
  text: string;
}

/** What has changed for the store's readers, whether that is in thread files or in notes. */
export function differencesIn({ store, changed, otherFiles }: Changes): Differences {
  const threads = changed.map(({ threads, id, files, before, after }): Differences["threads"][number] => {
    const [was, is] = after?.damage ? [[], []] : [before?.summary ?? [], after?.summary ?? []];
    return {
      project: threads.project.id,
      thread: id,
      state: after?.damage ? "damaged" : !after ? "deleted" : before ? "changed" : "new",
      files: files.map((path) => shownPath(store, path)),
      fields: after?.damage ? [explain(after.damage)] : before && after ? changedFields(before, after) : [],
      added: listed(itemsNotIn(is, was)),
      removed: listed(itemsNotIn(was, is)),
    };
  });
  return { threads, otherFiles: otherFiles.map((path) => shownPath(store, path)) };
}

function changedFields(before: Thread, after: Thread): string[] {
  return (["title", "parentId", "status", "mergedInto", "branch", "paths"] as const)
    .map((key) => [key, String(before[key] ?? "") || "none", String(after[key] ?? "") || "none"])
    .filter(([, was, is]) => was !== is).map(([key, was, is]) => `${key}: ${was} → ${is}`);
}

function listed(summary: Summary): Listed[] {
  return itemsOf(summary).map(({ section, wording }) => ({
    section: section.replace(/^#/, "") || "text",
    text: wording,
  }));
}
