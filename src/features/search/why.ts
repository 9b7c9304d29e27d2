import { outdatedAmong, PATIENCE } from "../../context/outdated/outdated.ts";
import { remarksOn } from "../../context/recall.ts";
import { isSectionKey } from "../../markdown/sections.ts";
import { labelled, shownPathOfItem } from "../../model/document.ts";
import { hasId } from "../../model/naming.ts";
import type { State, ViewItem } from "../../model/view.ts";
import type { Caller } from "../../session/caller.ts";
import { allAboutFile, recallForText, type Searchable } from "../../view/recall.ts";
import { entryAt, fileMeantBy } from "../../workspace/checkout_paths.ts";
import { inMemory } from "../../workspace/open.ts";
import { searchableIn } from "../../workspace/views.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export interface Reason {
  id: string;
  text: string;
  section: string;
  state: State;
  date: string | null;
  author: string | null;
  thread: string;
  paths: readonly string[];
  remarks: string[];
  /** The items that it superseded. */
  replaced: string[];
}

const MOST_LISTED = 14;

/** What there is to recall for a file or for some words, whatever a conversation has had already. An id gives its item. */
export function why(caller: Caller, subject: string): Reason[] {
  return inMemory(caller, (workspace, session) => {
    const searchable = searchableIn(workspace, workspace.activeIn(session));
    const items = itemsAbout(workspace, searchable, subject, caller.cwd);
    const outdated = outdatedAmong(workspace.records, items, PATIENCE.locked);
    return items.map((item): Reason => {
      const { document, state, thread, replaces = [] } = item;
      const { id, section, details } = document;
      return {
        id,
        text: labelled(document),
        section: isSectionKey(section) ? section : "text",
        state,
        date: details.at ?? null,
        author: details.author ?? null,
        thread: details.thread ?? thread.id,
        paths: details.paths?.map(shownPathOfItem) ?? [],
        remarks: remarksOn(workspace, item, outdated.get(item)),
        replaced: [...new Set(replaces.map((older) => labelled(older.document)))],
      };
    });
  });
}

export function itemsAbout({ store }: Workspace, searchable: Searchable, subject: string, cwd?: string): ViewItem[] {
  const { view } = searchable.memory;
  const named = view.items.filter(({ document }) => hasId(document, subject));
  if (named.length) return [...new Set(named.map(({ document }) => view.find(document.key)!))];
  const file = fileMeantBy(store, subject, cwd);
  const byFile = file ? allAboutFile(searchable, file) : [];
  const isFile = byFile.length || (file && /[./]/.test(subject) && entryAt(store, file));
  return (isFile ? byFile : recallForText(searchable, subject)).slice(0, MOST_LISTED);
}
