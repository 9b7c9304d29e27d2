import type { Replies } from "../../../plugin/hooks/shared.ts";
import { activeItems } from "../../features/items/list_items.ts";
import { labelOf, treeRows } from "../../features/threads/draw_tree.ts";
import { type Listing, listThreads } from "../../features/threads/list_threads.ts";
import { itemNoun } from "../../markdown/sections.ts";
import type { TreeNode } from "../../model/tree.ts";
import type { Caller } from "../../session/caller.ts";
import { clip, excerpt, plural, printable } from "../../util/text.ts";

const MAX_ROWS = 60;
/** The title, the fold, the items' heading, their pager and the keys. */
const FIXED_ROWS = 5;
/** With less room than this the pane scrolls. */
const MIN_ITEMS = 4;

export interface PaneView {
  columns: number;
  rows: number;
  /** Of the items, from 0. It wraps around. */
  page: number;
  /** Whether closed and landed threads are listed. */
  isUnfolded: boolean;
}

type Pane = Replies["mod-tree"];

/** What the mod draws for `/tm`. */
export function paneFor(caller: Caller, view: PaneView): Pane {
  const listing = listThreads(caller);
  const { project, tree, activeId, landed, warnings } = listing;
  const foldable = foldableIn(listing);
  const folded = view.isUnfolded ? new Set() : foldable;
  const cost = (node: TreeNode): number => folded.has(node) ? Infinity : 1;
  const rows = treeRows(tree, activeId, landed, MAX_ROWS, cost).map(({ thread, prefix }) => {
    const isActive = thread.id === activeId;
    const room = Math.max(12, view.columns - prefix.length - (isActive ? 9 : 0));
    const label = printable(excerpt(labelOf(thread, landed.has(thread.id)), room));
    return { id: thread.id, prefix, label, isActive, isOpen: thread.status === "active" && !landed.has(thread.id) };
  });
  const hidden = tree.nodes.length - rows.length - folded.size;
  const more = hidden ? [`… ${plural(hidden, "more thread")}: /thread-mind:switch <id>`] : [];
  return {
    title: printable(excerpt(project.title)),
    rows,
    fold: foldable.size ? `${view.isUnfolded ? "▾" : "▸"} ${foldable.size} closed or landed` : undefined,
    items: pageOf(activeItems(caller), view, Math.max(MIN_ITEMS, Math.floor(view.rows) - FIXED_ROWS - rows.length)),
    remarks: [...more, ...warnings.map(printable)],
  };
}

/** The closed and landed threads, other than the active one and those above anything that stays. */
function foldableIn({ tree, activeId, landed }: Listing): Set<TreeNode> {
  const foldable = new Set<TreeNode>();
  for (const node of tree.nodes.toReversed()) {
    const { id, status } = node.thread;
    const isOver = node.parent && id !== activeId && (status !== "active" || landed.has(id));
    if (isOver && node.children.every((child) => foldable.has(child))) foldable.add(node);
  }
  return foldable;
}

function pageOf(items: ReturnType<typeof activeItems>, { page, columns }: PaneView, size: number): Pane["items"] {
  const pages = Math.ceil(items.length / size);
  const start = pages ? page % pages * size : 0;
  const shown = items.slice(start, start + size);
  const given = items.filter(({ isDelivered }) => isDelivered).length;
  return {
    heading: items.length ? `${plural(items.length, "item")} · ● ${given} given to this conversation` : "No items yet",
    lines: shown.map(({ id, section, wording, isDelivered }) => ({
      id,
      text: printable(excerpt(`${isDelivered ? "●" : "○"} ${itemNoun(section)}: ${clip(wording, 400)}`, columns)),
      isGiven: isDelivered,
    })),
    next: pages > 1 ? `▸ ${start + 1}–${start + shown.length} of ${items.length}; more` : undefined,
  };
}
