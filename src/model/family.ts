import { compare } from "../util/text.ts";
import type { Document } from "./document.ts";
import { shortId } from "./ids.ts";
import { isOpen, ROOT, type ThreadFacts } from "./thread.ts";
import { lineage } from "./tree.ts";
import type { SourceThread } from "./view.ts";

/** A project's threads and what passes between them, as they look from one of them. */
export class Family {
  /** From the root down to that one. */
  readonly chain: readonly ThreadFacts[];
  readonly #threads: Map<string, SourceThread>;
  readonly #homes = new Map<ThreadFacts, ThreadFacts>();
  readonly #identities = new Map<string, Set<string>>();
  readonly #takenBack: ThreadFacts[];
  #abandoned?: ThreadFacts[];

  constructor(threads: readonly SourceThread[], viewpoint: string) {
    this.#threads = new Map(threads.map((thread) => [thread.facts.id, thread]));
    this.chain = this.chainOf(this.#find(viewpoint) ?? this.#find(ROOT)!);
    this.#takenBack = threads.map(({ facts }) => facts).filter(({ mergedInto, takenBack }) =>
      mergedInto && takenBack?.length
    );
  }

  chainOf(thread: ThreadFacts): ThreadFacts[] {
    return lineage(thread, (id) => this.#find(id)).chain;
  }

  parentOf(thread: ThreadFacts): ThreadFacts {
    return this.#find(thread.parentId) ?? this.chain[0]!;
  }

  /** The thread that its lasting items count as part of. They pass up through threads that have landed or been merged. */
  homeOf(thread: ThreadFacts): ThreadFacts {
    if (!this.#homes.has(thread)) {
      const passesUp = (thread.hasLanded || thread.mergedInto) && !this.chain.includes(thread);
      // Set first, so that a cycle ends at the root.
      this.#homes.set(thread, this.chain[0]!);
      this.#homes.set(thread, passesUp ? this.homeOf(this.#find(thread.mergedInto) ?? this.parentOf(thread)) : thread);
    }
    return this.#homes.get(thread)!;
  }

  /** The children of the viewpoint's thread that were abandoned last. */
  latestAbandoned(count: number): ThreadFacts[] {
    this.#abandoned ??= [...this.#threads.values()].map(({ facts }) => facts)
      .filter((thread) => thread.status === "abandoned" && this.parentOf(thread) === this.chain.at(-1))
      .sort((a, b) => compare(b.updatedAt, a.updatedAt));
    return this.#abandoned.slice(0, count);
  }

  /** Whether a thread that this one was merged into still has the item. One that can't be read may have. */
  hasCopyAbove(thread: ThreadFacts, { identity }: Document): boolean {
    const above = new Set([this.#find(thread.mergedInto)]);
    for (const parent of above) {
      if (!parent) return false;
      if (parent.isDamaged || this.#identitiesIn(parent.id).has(identity)) return true;
      above.add(this.#find(parent.mergedInto));
    }
    return false;
  }

  /** Whether it is a merge's copy of an item that has since been retracted in the thread that it came from. */
  wasTakenBack({ identity, details }: Document, thread: ThreadFacts): boolean {
    return details.thread !== thread.id &&
      this.#takenBack.some((child) =>
        child.takenBack!.includes(shortId(identity)) && this.#isMergedInto(child, thread)
      );
  }

  /** Whether a thread-only item's work is over. The release of format 1 copied such items to the parent in a merge. */
  hasOutlived({ identity, details }: Document, thread: ThreadFacts): boolean {
    if (!this.chain.includes(thread) && !isOpen(thread)) return true;
    const first = this.#threads.get(details.thread ?? "");
    return first !== undefined && this.#isMergedInto(first.facts, thread) &&
      first.documents.some((own) => own.identity === identity && own.details.threadOnly);
  }

  #isMergedInto(child: ThreadFacts, thread: ThreadFacts): boolean {
    return child !== thread && child.mergedInto !== undefined && this.chainOf(child).includes(thread);
  }

  #find(id: string | null | undefined): ThreadFacts | undefined {
    return this.#threads.get(id ?? "")?.facts;
  }

  #identitiesIn(id: string): Set<string> {
    if (!this.#identities.has(id)) {
      this.#identities.set(id, new Set(this.#threads.get(id)!.documents.map(({ identity }) => identity)));
    }
    return this.#identities.get(id)!;
  }
}
