import { compare } from "../util/text.ts";
import { ROOT, type Thread } from "./thread.ts";

type Linked = Pick<Thread, "id" | "parentId">;

/** A thread whose parent link is unusable. It is read as a child of the root until someone moves it. */
export interface BrokenLink {
  thread: Linked;
  fault: string;
}

export interface Tree {
  /** Depth first, older siblings first. */
  nodes: TreeNode[];
  broken: BrokenLink[];
}

export interface TreeNode {
  thread: Thread;
  depth: number;
  parent?: TreeNode;
  children: TreeNode[];
}

/** A thread and its ancestors, from the root down, looking up no other thread. */
export function lineage<T extends Linked>(
  thread: T,
  find: (id: string) => T | undefined,
): { chain: T[]; broken: BrokenLink[] } {
  const chain = new Map([[thread.id, thread]]);
  const broken: BrokenLink[] = [];
  for (let child: T | undefined = thread; child && child.id !== ROOT;) {
    let parent: T | undefined = find(child.parentId ?? ROOT);
    if (!parent || chain.has(parent.id)) {
      if (child.parentId !== ROOT) broken.push(brokenLink(child, parent));
      parent = find(ROOT);
    }
    if (parent) chain.set(parent.id, parent);
    child = parent;
  }
  return { chain: [...chain.values()].reverse(), broken };
}

/** Every thread in one tree, whatever the state of their links. `threads` must include the root. */
export function buildTree(threads: readonly Thread[]): Tree {
  const ordered = threads.toSorted((a, b) => compare(a.createdAt, b.createdAt) || compare(a.id, b.id));
  const byId = new Map<string, TreeNode>(ordered.map((thread) => [thread.id, { thread, depth: 0, children: [] }]));
  const root = byId.get(ROOT)!;
  const broken: BrokenLink[] = [];

  const reachesRoot = new Set([root]);
  for (const start of byId.values()) {
    const path = new Set<TreeNode>();
    for (let node = start; !reachesRoot.has(node); node = node.parent) {
      path.add(node);
      const parent = byId.get(node.thread.parentId ?? ROOT);
      node.parent = parent && !path.has(parent) ? parent : root;
      if (node.parent !== parent) broken.push(brokenLink(node.thread, parent?.thread));
    }
    for (const node of path) reachesRoot.add(node);
  }
  for (const node of byId.values()) node.parent?.children.push(node);
  const nodes = subtree(root);
  for (const node of nodes) node.depth = node.parent ? node.parent.depth + 1 : 0;
  return { nodes, broken };
}

/** A node and its descendants, depth first. */
export function subtree(top: TreeNode): TreeNode[] {
  const nodes: TreeNode[] = [];
  for (const stack = [top]; stack.length;) {
    const node = stack.pop()!;
    nodes.push(node);
    for (const child of node.children.toReversed()) stack.push(child);
  }
  return nodes;
}

function brokenLink(thread: Linked, parent: Linked | undefined): BrokenLink {
  const fault = parent ? `is in a cycle through its parent ${parent.id}` : `has a missing parent, ${thread.parentId}`;
  return { thread, fault };
}
