import { join, relative } from "pathe";
import { commitsOf, headFile, trunkTips } from "../../git/refs.ts";
import { otherCheckouts, type Repo } from "../../git/repo.ts";
import { filesInCommit, filesWithText } from "../../git/tracking.ts";
import type { Document } from "../../model/document.ts";
import { documentsOf } from "../../model/documents.ts";
import { resolve } from "../../model/resolve.ts";
import { factsOf, newThread, ROOT, type Thread } from "../../model/thread.ts";
import type { Source } from "../../model/view.ts";
import { cached } from "../../store/cache.ts";
import { CommittedThreads, threadAtPath } from "../../store/committed.ts";
import { storeAt } from "../../store/locate.ts";
import type { Records } from "../../store/records.ts";
import { fileStampOf } from "../../store/stamp.ts";
import { Threads } from "../../store/threads.ts";
import { digest } from "../../util/text.ts";

export interface BranchItem {
  branch: string;
  document: Document;
}

/** Reads the memory as other branches have it: from the worktree where one is checked out, and else from its tip. */
export class OtherBranches {
  readonly #checkouts: Repo[];
  readonly #rules = new Map<string, readonly Document[]>();

  constructor(
    readonly records: Records,
    readonly threads: Threads,
    readonly repo: Repo,
    readonly watch: (paths: string[]) => void,
    readonly watchContent: (paths: string[]) => void,
  ) {
    watch([join(repo.commonDir, "worktrees")]);
    const checkouts = otherCheckouts(repo);
    watch(checkouts.map(headFile));
    this.#checkouts = checkouts.filter(({ isDetached }) => !isDetached);
  }

  /** The branches of the other checkouts. */
  get checkedOut(): string[] {
    return this.#checkouts.map(({ branch }) => branch!);
  }

  /** The constraints of its root thread. */
  rulesOn(branch: string): readonly Document[] {
    if (!this.#rules.has(branch)) {
      const checkout = this.#checkouts.find((each) => each.branch === branch);
      this.#rules.set(branch, checkout ? this.#rulesInCheckout(checkout) : this.#rulesAtTip(branch));
    }
    return this.#rules.get(branch)!;
  }

  /** The items that supersede others on the trunk, here or on origin. */
  replacersOnTrunk(): BranchItem[] {
    return trunkTips(this.repo).flatMap(({ ref, branch, commit }) => {
      const documents = cached(this.records, this.#cacheName(ref), commit, () => this.#replacersAt(commit));
      return (documents ?? []).map((document) => ({ branch, document }));
    });
  }

  #rulesInCheckout({ top }: Repo): readonly Document[] {
    const { store, project } = this.threads;
    const threads = new Threads(storeAt(join(top, relative(this.repo.top, store.root))), project);
    this.watch([threads.notes.dir]);
    const paths = [threads.pathOf(ROOT), ...threads.notes.files(ROOT).map(({ path }) => path)];
    this.watchContent(paths);
    const { stamp, content } = fileStampOf(paths);
    return cached(this.records, this.#cacheName(top), `${stamp} ${content}`, () => sharedRulesOf(threads.find(ROOT)));
  }

  #rulesAtTip(branch: string): readonly Document[] {
    const { repo } = this;
    // This checkout's own files say what its branch has, unless they are some other commit's for now.
    const [tip] = branch === repo.branch && !repo.isDetached ? [] : commitsOf(repo, [`refs/heads/${branch}`]);
    const read = (): Document[] | undefined => {
      const threads = this.#committed(tip!)?.read([ROOT]);
      return threads && sharedRulesOf(threads[0]);
    };
    return (tip && cached(this.records, this.#cacheName(branch), tip, read)) || [];
  }

  #replacersAt(commit: string): Document[] | undefined {
    const { threads } = this;
    const files = filesWithText(this.repo, commit, [threads.dir, threads.notes.dir], '"supersedes"');
    if (!files.length) return [];
    const committed = this.#committed(commit);
    const read = new Map([[ROOT, newThread(ROOT)]]);
    const asked = new Set([ROOT]);
    // Their ancestors too, since what has landed under an open thread doesn't hold in the root.
    for (let ids = [...new Set(files.flatMap((path) => threadAtPath(threads, path) ?? []))]; ids.length;) {
      const some = committed?.read(ids);
      if (!some) return undefined;
      for (const thread of some) read.set(thread.id, thread);
      for (const id of ids) asked.add(id);
      ids = [...new Set(some.map(({ parentId }) => parentId ?? ROOT))].filter((id) => !asked.has(id));
    }
    const source: Source = {
      kind: "project",
      name: threads.project.id,
      threads: [...read.values()].map((thread) => ({
        facts: { ...factsOf(thread), hasLanded: Boolean(thread.branch) && thread.status !== "abandoned" },
        documents: documentsOf(thread),
      })),
    };
    return resolve([source], ROOT, "").items
      .filter(({ home, state, replaces }) =>
        replaces && home.id === ROOT && (state === "holds" || state === "superseded")
      )
      .map(({ document }) => document);
  }

  #committed(commit: string): CommittedThreads | undefined {
    const files = filesInCommit(this.repo, commit, this.threads.store.dir);
    return files && new CommittedThreads(this.threads, this.repo, commit, files);
  }

  #cacheName(what: string): string {
    return `branch-${digest(`${this.threads.dir} ${what}`)}`;
  }
}

/** Of a root thread, those that still hold in it. */
function sharedRulesOf(root: Thread | undefined): Document[] {
  if (!root) return [];
  const source: Source = {
    kind: "project",
    name: "",
    threads: [{ facts: factsOf(root), documents: documentsOf(root) }],
  };
  return resolve([source], ROOT, "").holding.map(({ document }) => document)
    .filter(({ section, details }) => section === "constraints" && !details.threadOnly);
}
