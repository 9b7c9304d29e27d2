import { headCommit, isOnTrunk, namesOfBranch, trunkCommits } from "../../git/refs.ts";
import type { Repo } from "../../git/repo.ts";
import { filesInCommit } from "../../git/tracking.ts";
import { carriedFrom } from "../../model/carrying.ts";
import { fileStem } from "../../model/ids.ts";
import { itemsOf, type Summary } from "../../model/summary.ts";
import { ROOT, type Thread } from "../../model/thread.ts";
import type { Catalog, Catalogued } from "../catalog.ts";
import { readLocal } from "../../store/local.ts";
import type { Threads } from "../../store/threads.ts";
import { distinctBy } from "../../util/lists.ts";
import { compare, digest } from "../../util/text.ts";

/** What a server has gathered already from the landed threads of one heir. */
const gathered = new Map<string, { stamp: string; summary: Summary }>();

/**
 * Which threads have landed: they are linked to another branch, and their files are committed on the trunk. Nothing is
 * written when one lands, so a revert takes it back.
 */
export class Landing {
  #landed?: { stamp: string; byId: Map<string, Catalogued> };
  #trunk?: string;
  #hasGitFailed = false;

  constructor(readonly threads: Threads, readonly catalog: Catalog) {}

  /** Differs whenever the landed threads, or what they say, may have. Finding it reads no thread and starts no git. */
  get stamp(): string {
    const { repo } = this.threads.store;
    if (!repo || !this.catalog.hasLinked) return "";
    this.#trunk ??= trunkCommits(repo).join();
    return `${this.catalog.stamp} ${repo.branch} ${this.#trunk}`;
  }

  /** Whether git could not be asked, so that the files in the checkout had to do. */
  get hasGitFailed(): boolean {
    return this.#hasGitFailed;
  }

  has({ id, branch }: Pick<Thread, "id" | "branch">): boolean {
    return Boolean(branch) && branch !== this.threads.store.repo?.branch && this.#all().has(id);
  }

  /**
   * By the thread of a chain that they count as part of, the landed threads below it. They are passed up through any
   * parents that have landed or been merged themselves.
   */
  below(chain: readonly Thread[]): Map<string, string[]> {
    const landed = this.#all();
    const heirs = new Map<string, string | undefined>(chain.map(({ id }) => [id, id]));
    const heirOf = (id: string): string | undefined => {
      if (heirs.has(id)) return heirs.get(id);
      // Set first, so that a cycle ends.
      heirs.set(id, undefined);
      const thread = landed.has(id) ? undefined : this.threads.find(id);
      const parent = landed.get(id)?.parentId ?? (thread ? thread.mergedInto : ROOT);
      heirs.set(id, parent ? heirOf(parent) : undefined);
      return heirs.get(id);
    };
    const outside = [...landed.keys()].filter((id) => !chain.some((thread) => thread.id === id));
    const groups = Map.groupBy(outside.sort(), heirOf);
    return new Map(chain.map(({ id }) => [id, groups.get(id) ?? []]));
  }

  /** The lasting items of landed threads, oldest first, each under its own headings. */
  itemsOf(heir: string, ids: readonly string[]): Summary {
    if (!ids.length) return [];
    const { threads } = this;
    const members = new Set(ids);
    const abandoned = this.catalog.all().filter(({ status, parentId }) =>
      status === "abandoned" && members.has(parentId)
    );
    const stamp = digest([...ids, ...abandoned.map(({ id }) => id)].map((id) => id + threads.stampOf(id)).join());
    const name = threads.pathOf(heir);
    if (gathered.get(name)?.stamp === stamp) return gathered.get(name)!.summary;

    if (ids.length > 20) threads.ids();
    const children = Map.groupBy(abandoned.flatMap(({ id }) => threads.find(id) ?? []), ({ parentId }) => parentId);
    const inOrder = ids.flatMap((id) => threads.find(id) ?? []).sort((a, b) => compare(a.updatedAt, b.updatedAt));
    const parts = inOrder.flatMap((thread) => carriedFrom(thread, children.get(thread.id) ?? []));
    const summary = [...Map.groupBy(parts, ({ path }) => path).values()]
      .map((group) => ({ ...group[0]!, items: distinctBy(itemsOf(group).reverse(), ({ key }) => key).reverse() }));
    if (gathered.size > 8) gathered.clear();
    gathered.set(name, { stamp, summary });
    return summary;
  }

  #all(): Map<string, Catalogued> {
    const { stamp } = this;
    if (this.#landed?.stamp !== stamp) {
      this.#landed = { stamp, byId: new Map(this.#find().map((each) => [each.id, each])) };
    }
    return this.#landed.byId;
  }

  #find(): Catalogued[] {
    const { repo } = this.threads.store;
    if (!repo || !this.catalog.hasLinked) return [];
    const own = namesOfBranch(repo);
    const linked = this.catalog.all().filter(({ branch }) => branch && !own.includes(branch));
    if (!linked.length) return [];
    const committed = this.#committedOnTrunk(repo);
    this.#hasGitFailed = !committed;
    return linked.filter(({ id }) => committed ? committed.has(`${fileStem(id)}.md`) : isOnTrunk(repo));
  }

  /** The names of the thread files there. A clone that has only one branch can go only by that. */
  #committedOnTrunk(repo: Repo): Set<string> | undefined {
    const { dir, store, records } = this.threads;
    const trunk = trunkCommits(repo);
    const commits = trunk.length ? trunk : [headCommit(repo)].filter((commit) => commit !== undefined);
    const name = `cache/trunk-${digest(dir)}`;
    const [head, ...cached] = readLocal(store, name)?.split("\n") ?? [];
    if (head === `${commits} ${cached.length}`) return new Set(cached);
    const names = new Set<string>();
    for (const commit of commits) {
      const files = filesInCommit(repo, commit, dir);
      if (!files) return undefined;
      for (const file of files) names.add(file.slice(dir.length + 1));
    }
    records.replace(name, [`${commits} ${names.size}`, ...names].join("\n"));
    return names;
  }
}
