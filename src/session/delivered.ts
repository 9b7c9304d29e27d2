import { readRecord, safeName, writeRecord } from "../store/local.ts";
import type { Store } from "../store/locate.ts";

/**
 * The items that a conversation knows each thread to hold, so that its rewrite can spare what others added since.
 * This can be large, so it has a file of its own, which most hooks never open.
 */
const SHAPE = { threads: [{ key: "", items: "" }] };
const MAX_THREADS = 250;

export function itemsSeen(store: Store, conversation: string, key: string): Set<string> | undefined {
  const entry = readRecord(store, nameOf(conversation), SHAPE)?.threads.find((entry) => entry.key === key);
  return entry && new Set(entry.items.split(" "));
}

export function noteSeen(store: Store, conversation: string, seen: ReadonlyMap<string, Iterable<string>>): void {
  const before = readRecord(store, nameOf(conversation), SHAPE)?.threads ?? [];
  const fresh = [...seen].map(([key, items]) => ({ key, items: [...items].join(" ") }));
  if (fresh.every(({ key, items }) => before.some((old) => old.key === key && old.items === items))) return;
  const threads = [...before.filter(({ key }) => !seen.has(key)), ...fresh].slice(-MAX_THREADS);
  writeRecord(store, nameOf(conversation), { threads });
}

function nameOf(conversation: string): string {
  return `conversations/${safeName(conversation)}.seen.json`;
}
