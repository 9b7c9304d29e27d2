import { commitsOf, headCommit, isOnTrunk, isTrunk, localBranchNames, trunkCommits } from "../../git/refs.ts";
import type { Repo } from "../../git/repo.ts";
import type { Document } from "../../model/document.ts";
import { factsOf, newThread, ROOT } from "../../model/thread.ts";
import type { Source } from "../../model/view.ts";
import type { Records } from "../../store/records.ts";
import { identityOfRule, readSharedRules, type SharedRule } from "../../store/shared_rules.ts";
import type { Threads } from "../../store/threads.ts";
import { DAY_MS } from "../../util/time.ts";
import { type BranchItem, OtherBranches } from "./other_branches.ts";
import { traceOfSave, Traces } from "./traces.ts";

/** A branch that hasn't taken the trunk's rules in after this long is not being worked on. */
const TRUNK_RULE_MS = 90 * DAY_MS;

export interface BranchQuery {
  /** The root thread's items in this checkout. */
  rootItems(): readonly Document[];
  /** Told of each file outside this checkout that the answer depends on, before that is read. */
  watch(paths: string[]): void;
  /** The same, for files that an editor may write in place. */
  watchContent(paths: string[]): void;
  now: number;
}

/** A rule that was saved in this clone and that this checkout lacks. */
interface Wanted extends SharedRule {
  identity: string;
}

/**
 * The rules for the whole project that other branches and worktrees of this clone have, and this checkout has never had.
 * One ends when it is merged, or when its branch no longer has it. If the trunk has replaced it, the replacement comes.
 */
export function branchSources(
  records: Records,
  threads: Threads,
  { rootItems, watch, watchContent, now }: BranchQuery,
): Source[] {
  const { repo } = threads.store;
  const saved = repo ? readSharedRules(threads) : [];
  if (!repo || !saved.length) return [];
  const present = new Set(
    rootItems().filter(({ section }) => section === "constraints").map(({ identity }) => identity),
  );
  const missing = saved.filter(({ branch, at }) => now - Date.parse(at) < TRUNK_RULE_MS || !isTrunk(repo, branch))
    .map((rule) => ({ ...rule, identity: identityOfRule(rule) }))
    .filter(({ identity }) => !present.has(identity));
  const names = currentNames(repo, missing.map(({ branch }) => branch));
  const wanted = missing.flatMap((rule) => names?.has(rule.branch) ? { ...rule, branch: names.get(rule.branch)! } : []);
  if (!wanted.length) return [];

  const branches = new OtherBranches(records, threads, repo, watch, watchContent);
  const found = holdersOf(wanted, branches, new Traces(records, threads, ROOT, wanted.map(({ at }) => at).sort()[0]!));
  const all = [...found, ...isOnTrunk(repo) ? [] : replacementsOf(found, branches)];
  const facts = factsOf(newThread(ROOT));
  return [...Map.groupBy(all, ({ branch }) => branch)].map(([name, rules]): Source => ({
    kind: "branch",
    name,
    threads: [{ facts, documents: rules.map(({ document }) => document) }],
  }));
}

/** Git is asked only if one of these branches has been renamed or deleted. */
function currentNames(repo: Repo, branches: readonly string[]): Map<string, string> | undefined {
  const distinct = [...new Set(branches)];
  const areAllThere = commitsOf(repo, distinct.map((branch) => `refs/heads/${branch}`)).every(Boolean);
  return areAllThere ? new Map(distinct.map((branch) => [branch, branch])) : localBranchNames(repo);
}

function holdersOf(wanted: readonly Wanted[], branches: OtherBranches, traces: Traces): BranchItem[] {
  const { repo } = branches;
  const trunk = trunkCommits(repo);
  const hadHere = traces.upTo("HEAD", headCommit(repo));
  const hadOnTrunk = isOnTrunk(repo) && !repo.isDetached
    ? [hadHere]
    : trunk.map((tip, i) => traces.upTo(`trunk ${i}`, tip));
  let unmerged: Map<string, string> | undefined;

  return wanted.flatMap(({ identity, branch, markdown }) => {
    // An item's details are on its last line.
    const trace = traceOfSave(markdown.trimEnd().split("\n").at(-1)!);
    const on = (name: string | undefined): BranchItem | undefined => {
      const document = name ? branches.rulesOn(name).find((rule) => rule.identity === identity) : undefined;
      return document && { branch: name!, document };
    };
    // This branch has had it, and so has retracted it.
    if (hadHere.has(trace)) return [];
    if (hadOnTrunk.some((had) => had.has(trace))) return (isTrunk(repo, branch) && on(branch)) || [];
    const own = on(branch);
    if (own) return own;
    // Uncommitted files go along with a switch, so it may be in another checkout, or committed on another branch.
    unmerged ??= traces.in(["--branches", "--not", ...trunk]);
    return [...branches.checkedOut, unmerged.get(trace)].map(on).find(Boolean) ?? [];
  });
}

/** What the trunk has in place of these, and in place of that. */
function replacementsOf(rules: readonly BranchItem[], branches: OtherBranches): BranchItem[] {
  const replacers = rules.length ? branches.replacersOnTrunk() : [];
  const reached = new Set(rules);
  for (const { document: { identity, key, formerKeys = [] } } of reached) {
    for (const newer of replacers) {
      const { supersedes = [], aliases = {} } = newer.document.details;
      const named = [...supersedes, ...Object.values(aliases)];
      if ([identity, key, ...formerKeys].some((name) => named.includes(name))) reached.add(newer);
    }
  }
  return [...reached].slice(rules.length);
}
