import { excerpt, oneLine, plural } from "../../util/text.ts";
import type { Thread } from "../../model/thread.ts";
import type { Tree, TreeNode } from "../../model/tree.ts";

/** Past this depth a row says how deep it is instead of indenting further. */
const MAX_INDENT = 12;

export interface TreeRow {
  thread: Thread;
  /** The lines drawn to the left of the label. */
  prefix: string;
}

/** The tree as text within `limit` units. If it can't all fit: the active thread's line, then open and recent ones. */
export function drawTree(tree: Tree, activeId: string, landed: ReadonlySet<string>, limit = Infinity): string {
  const label = (thread: Thread): string =>
    labelOf(thread, landed.has(thread.id)) + (thread.id === activeId ? " ← active" : "");
  const rows = treeRows(tree, activeId, landed, limit - 100, (node) => {
    return label(node.thread).length + 1 + 4 * Math.min(node.depth, MAX_INDENT + 2);
  });
  const hidden = tree.nodes.length - rows.length;
  return [
    ...rows.map(({ prefix, thread }) => prefix + label(thread)),
    ...hidden ? [`… ${plural(hidden, "more thread")}; \`threadmind tree\` in a terminal lists them all.`] : [],
  ].join("\n");
}

/** The rows of the threads that matter most and together cost at most `budget`. */
export function treeRows(
  tree: Tree,
  activeId: string,
  landed: ReadonlySet<string>,
  budget: number,
  cost: (node: TreeNode) => number,
): TreeRow[] {
  const shown = new Set<TreeNode>();
  const line: TreeNode[] = [];
  for (let node = tree.nodes.find(({ thread }) => thread.id === activeId); node; node = node.parent) line.push(node);
  const isOpen = (node: TreeNode): number => Number(node.thread.status === "active" && !landed.has(node.thread.id));
  const others = tree.nodes.toSorted((a, b) =>
    a.depth - b.depth || isOpen(b) - isOpen(a) || Date.parse(b.thread.updatedAt) - Date.parse(a.thread.updatedAt) || 0
  );
  for (const node of [tree.nodes[0]!, ...line, ...line[0]?.children.slice(-20) ?? [], ...others]) {
    const isAttached = !node.parent || shown.has(node.parent) || line.includes(node);
    if (shown.has(node) || !isAttached || cost(node) > budget) continue;
    budget -= cost(node);
    shown.add(node);
  }

  const margins = new Map<TreeNode, string>();
  const lastChildren = new Map([...tree.nodes].filter((node) => shown.has(node)).map((node) => [node.parent, node]));
  return tree.nodes.filter((node) => shown.has(node)).map((node) => {
    if (!node.parent) return { thread: node.thread, prefix: "" };
    const margin = margins.get(node.parent) ?? "";
    const isLast = lastChildren.get(node.parent) === node;
    margins.set(node, node.depth < MAX_INDENT ? margin + (isLast ? "    " : "│   ") : margin);
    const depth = node.depth > MAX_INDENT ? `(${node.depth}) ` : "";
    return { thread: node.thread, prefix: margin + (isLast ? "└── " : "├── ") + depth };
  });
}

export function labelOf(thread: Thread, hasLanded: boolean): string {
  return [
    thread.id,
    oneLine(thread.title).toLowerCase() !== thread.id && `"${excerpt(thread.title, 400)}"`,
    thread.status !== "active" && `[${thread.status}]`,
    hasLanded && "[landed]",
    thread.damage && "[damaged]",
    thread.branch && `[branch: ${excerpt(thread.branch, 200)}]`,
  ].filter(Boolean).join(" ");
}

/** The tree as a Mermaid flowchart. Titles are entity-encoded, so none can end its label or the code fence. */
export function drawMermaid(tree: Tree): string {
  const names = new Map(tree.nodes.map((node, i) => [node, `t${i}`]));
  const lines = tree.nodes.map((node) => {
    const { title, status } = node.thread;
    const text = oneLine(title).replace(/["#&<>`%\\]/g, (character) => `#${character.charCodeAt(0)};`);
    const link = node.parent ? `${names.get(node.parent)} --> ` : "";
    return `  ${link}${names.get(node)}["${text}${status === "active" ? "" : ` (${status})`}"]`;
  });
  return ["```mermaid", "flowchart TD", ...lines, "```"].join("\n");
}
