import { namesOfBranch } from "../git/refs.ts";
import type { Summary } from "../model/summary.ts";
import { addItems } from "../model/summary_edits.ts";
import { headerOf, type Project, ROOT, type Thread, withLazySummary } from "../model/thread.ts";
import { threadKey } from "../session/place.ts";
import type { Session } from "../session/session.ts";
import { Catalog } from "../view/catalog.ts";
import type { Config } from "../store/config.ts";
import type { Store } from "../store/locate.ts";
import type { Records } from "../store/records.ts";
import { Threads } from "../store/threads.ts";
import { Landing } from "../view/sources/landed.ts";
import { SharedRules } from "../store/shared_rules.ts";

/** One project of a store, open for reading. Threads change through a `Writer`. */
export class Workspace {
  readonly store: Store;
  readonly threads: Threads;
  readonly catalog: Catalog;
  readonly landing: Landing;
  readonly sharedRules: SharedRules;

  /** `records` is where its caches go. */
  constructor(readonly records: Records, readonly config: Config, readonly project: Project, now: number) {
    this.store = records.store;
    this.threads = new Threads(this.store, project, records);
    this.catalog = new Catalog(this.threads);
    this.landing = new Landing(this.threads, this.catalog);
    this.sharedRules = new SharedRules(this.threads, now);
  }

  /**
   * From the root down to a thread, as readers have them: with the items of landed threads, and the rules of other
   * branches. These are never to be written.
   */
  chainInForce(thread: Thread): Thread[] {
    const chain = this.threads.chainOf(thread);
    let landed: Map<string, string[]> | undefined;
    return chain.map((each) => {
      const compute = (): Summary => {
        landed ??= this.landing.below(chain);
        const shared = each.id === ROOT ? this.sharedRules.missingHere() : [];
        const own = addItems(each.summary, this.landing.itemsOf(each.id, landed.get(each.id)!));
        return shared.reduce((summary, part) => addItems(summary, [part]), own);
      };
      return withLazySummary(headerOf(each), compute, false);
    });
  }

  /** The current branch's oldest open thread, under any name that the branch has had. */
  threadOfBranch(): Thread | undefined {
    return namesOfBranch(this.store.here).map((name) => this.catalog.oldestOpenOn(name)).find(Boolean);
  }

  isLinkedHere({ branch }: Thread): boolean {
    return branch !== undefined &&
      (branch === this.store.here?.branch || namesOfBranch(this.store.here).includes(branch));
  }

  /** A conversation's active thread. */
  threadOf(session: Session): Thread {
    return this.threads.find(session.state.thread) ?? this.threads.find(ROOT)!;
  }

  /** Whether a thread, named as `project/thread`, may still be worked on. One that isn't here may be, on its branch. */
  isOpen(key: string): boolean {
    const prefix = this.keyOf("");
    const thread = key.startsWith(prefix) ? this.threads.find(key.slice(prefix.length)) : undefined;
    return !thread || (thread.status === "active" && !this.landing.has(thread));
  }

  keyOf(thread: string): string {
    return threadKey({ project: this.project.id, thread });
  }
}
