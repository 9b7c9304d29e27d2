import { commitsOf, currentNameOf, headCommit, isTrunk, namesOfBranch, trunkCommits } from "../git/refs.ts";
import type { Repo } from "../git/repo.ts";
import { otherBranchWith, type Trace, wasEverCommitted } from "../git/tracking.ts";
import type { Item } from "../model/item.ts";
import { itemsOf, parseSummary, renderSummary, type Summary } from "../model/summary.ts";
import { addItems, itemsNotIn, mapItems, selectItems } from "../model/summary_edits.ts";
import { timeOf } from "../model/supersession.ts";
import { ROOT } from "../model/thread.ts";
import { historyFolder } from "./history.ts";
import { localPath, readRecord } from "./local.ts";
import type { Threads } from "./threads.ts";
import { aboutToChange } from "./transaction.ts";
import { digest } from "../util/text.ts";
import { DAY_MS, isoTime } from "../util/time.ts";

/** A constraint that was saved to the root thread on some branch of this clone. */
interface SharedRule {
  key: string;
  branch: string;
  /** The item under its headings. */
  markdown: string;
  at: string;
  /** The commits whose history was last searched for it, in vain. */
  checkedAt: string;
}

const SHAPE: { rules: SharedRule[] } = { rules: [{ key: "", branch: "", markdown: "", at: "", checkedAt: "" }] };
/** A branch that hasn't taken the trunk's rules in after this long is not being worked on. */
const TRUNK_RULE_MS = 90 * DAY_MS;
const MAX_RULES = 500;

/**
 * The rules for the whole project that other branches and worktrees of this clone have, and this checkout lacks as yet.
 * The record is private. Each rule itself is in its own branch's files, and goes to the team with those.
 */
export class SharedRules {
  readonly #name: string;

  constructor(readonly threads: Threads, readonly now: number) {
    this.#name = `rules-${digest(historyFolder(threads.store, threads.project.id))}.json`;
  }

  /** Differs whenever `missingHere` might, given the same root thread. */
  get stamp(): string {
    const { repo } = this.threads.store;
    const rules = this.#read();
    if (!repo || !rules.length) return "";
    const branches = [...new Set(rules.map(({ branch }) => branch))];
    const tips = commitsOf(repo, branches.map((branch) => `refs/heads/${branch}`)).map(Boolean);
    return digest(JSON.stringify([rules.map(({ key }) => key), tips, repo.branch, trunkCommits(repo)]));
  }

  get hasPaths(): boolean {
    return this.#read().some(({ markdown }) => markdown.includes('"paths":'));
  }

  /** Follows a write of the root thread. */
  noteChange(before: Summary, after: Summary): void {
    const branch = this.threads.store.repo?.branch;
    const isRule = ({ section, details, kind }: Item): boolean =>
      section === "constraints" && !details?.threadOnly && kind !== "aside";
    const gone = itemsOf(itemsNotIn(before, after)).map(({ key }) => key);
    const added = selectItems(itemsNotIn(after, before), isRule).flatMap((part) =>
      part.items.map((item) => ({
        key: item.key,
        branch: branch ?? "",
        markdown: renderSummary(addItems([], [{ ...part, items: [item] }], false)),
        at: timeOf(item) || isoTime(this.now),
        checkedAt: "",
      }))
    );
    const others = this.#read().filter(({ key }) => !gone.includes(key) && !added.some((rule) => rule.key === key));
    this.#write([...others, ...branch ? added : []].slice(-MAX_RULES));
  }

  retract(keys: readonly string[]): void {
    this.#write(this.#read().filter(({ key }) => !keys.includes(key)));
  }

  /** Each item says which branch it is from. Rules that are merged or retracted, or whose branch is gone, are forgotten. */
  missingHere(): Summary {
    const { repo } = this.threads.store;
    const rules = this.#read();
    const root = this.threads.find(ROOT)!;
    if (!repo || !rules.length || root.damage) return [];
    const present = new Set(itemsOf(root.summary, "constraints").map(({ key }) => key));
    const standing = rules.flatMap((rule) => this.#ifStanding(repo, rule, present.has(rule.key)) ?? []);
    this.#write(standing);
    return standing.filter(({ key }) => !present.has(key)).flatMap(({ markdown, branch }) =>
      mapItems(
        parseSummary(markdown, false).filter(({ items }) => items.length),
        (item) => ({ ...item, unmergedFrom: branch }),
      )
    );
  }

  /** The rule with the branch that has it now; undefined if it is to be forgotten. */
  #ifStanding(repo: Repo, rule: SharedRule, isPresent: boolean): SharedRule | undefined {
    const { dir } = this.threads.store;
    const isOfThisBranch = namesOfBranch(repo).includes(rule.branch);
    if (isOfThisBranch && (isPresent || repo.isDetached)) return { ...rule, branch: repo.branch! };
    // Uncommitted files go along with a switch, so it may have been committed on another branch.
    const branch = isOfThisBranch ? otherBranchWith(repo, dir, traceOf(rule)) : currentNameOf(repo, rule.branch);
    if (!branch) return undefined;
    const isOfTrunk = isTrunk(repo, branch);
    if (isOfTrunk && this.now - Date.parse(rule.at) >= TRUNK_RULE_MS) return undefined;
    if (isOfTrunk && isPresent) return { ...rule, branch };
    // A rule of the trunk's that this branch once had has been retracted. Any other ends when it is merged.
    const commits = isOfTrunk ? [headCommit(repo)].filter((commit) => commit !== undefined) : trunkCommits(repo);
    const checkedAt = commits.join();
    const hasEnded = rule.checkedAt !== checkedAt && wasEverCommitted(repo, commits, dir, traceOf(rule));
    return hasEnded ? undefined : { ...rule, branch, checkedAt };
  }

  #read(): SharedRule[] {
    return readRecord(this.threads.store, this.#name, SHAPE)?.rules ?? [];
  }

  #write(rules: SharedRule[]): void {
    if (JSON.stringify(rules) === JSON.stringify(this.#read())) return;
    aboutToChange(localPath(this.threads.store, this.#name));
    this.threads.records.replace(this.#name, JSON.stringify({ rules }));
  }
}

/** Its time is in its details, and in nothing that another save wrote. */
function traceOf({ at }: SharedRule): Trace {
  return { text: `"at":"${at}"`, since: (Date.parse(at) || 0) - 2 * DAY_MS };
}
