import { documentsOf } from "../../src/model/documents.ts";
import { resolve } from "../../src/model/resolve.ts";
import { factsOf } from "../../src/model/thread.ts";

/** The view from one of these threads, by default the last. A thread may have `hasLanded` set. */
export function viewOf(threads, viewpoint = threads.at(-1).id, others = []) {
  const own = threads.map((thread) => ({
    facts: { ...factsOf(thread), hasLanded: thread.hasLanded },
    documents: documentsOf(thread),
  }));
  return resolve([{ kind: "project", name: "app", threads: own }, ...others], viewpoint, "2026-06-01");
}

/** The view from the last of these threads, each of which is under the one before it. */
export function viewOfChain(chain) {
  return viewOf(chain.map((thread, i) => ({ ...thread, parentId: chain[i - 1]?.id ?? null })));
}
