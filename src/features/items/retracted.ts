import { documentsIn } from "../../model/documents.ts";
import { parseSummary, renderSummary, type Summary } from "../../model/summary.ts";
import { factsOf, newThread } from "../../model/thread.ts";
import type { Source, View, ViewItem } from "../../model/view.ts";
import { textOfVersion, threadsWithHistory, type Version, versionsOf } from "../../store/history.ts";
import { linesOf } from "../../util/text.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { itemsOnOtherBranches } from "./on_other_branches.ts";

export interface Retracted {
  item: ViewItem;
  /** The latest version in the local history that has it, if any has. */
  version?: Version;
}

/**
 * The items that no thread here has: those that a waiting note retracts, and those that only the local history has.
 * They are withdrawn, unless they are only on another branch so far.
 * `mayMatter` can spare the parsing of a version, given the lines of it that no later one has.
 */
export function retractedItems(
  workspace: Workspace,
  view: View,
  mayMatter: (text: string) => boolean = () => true,
): Retracted[] {
  const { store, project, threads, catalog } = workspace;
  const source: Source = { kind: "project", name: project.id, threads: [] };
  const found = new Map<string, Retracted>();
  const take = (id: string, summary: Summary, version?: Version): void => {
    const thread = catalog.find(id) ?? factsOf(newThread(id));
    for (const document of documentsIn(summary)) {
      if (found.has(document.key) || view.withKey(document.key).length) continue;
      // A reason is in the view under other words.
      if (document.details.reason && view.all.some((item) => item.document.standsFor === document.key)) continue;
      const item: ViewItem = {
        document,
        source,
        thread,
        home: thread,
        origin: "thread",
        state: "withdrawn",
        isShared: false,
      };
      found.set(document.key, { item, version });
    }
  };

  for (const id of threadsWithHistory(store, project.id)) {
    const known = new Set(linesOf(renderSummary(threads.find(id)?.summary ?? [])));
    for (const version of versionsOf(store, project.id, id).reverse()) {
      const body = textOfVersion(store, version).replace(/^---.*?\n---/s, "");
      const others = linesOf(body).filter((line) => line && !known.has(line));
      for (const line of others) known.add(line);
      if (others.length && mayMatter(others.join("\n"))) take(id, parseSummary(body), version);
    }
  }
  for (const { id } of catalog.threads.filter(({ notes }) => notes)) {
    const { file, notes = [] } = threads.stored(id) ?? {};
    if (!file || !notes.some(({ retracted }) => retracted.length)) continue;
    for (const summary of [file.summary, ...notes.map(({ added }) => added)]) take(id, summary);
  }
  for (const item of itemsOnOtherBranches(workspace, [...found.values()].map(({ item }) => item))) {
    found.get(item.document.key)!.item = item;
  }
  return [...found.values()];
}
