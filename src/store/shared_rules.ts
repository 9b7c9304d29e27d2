// The private list of the constraints that were saved to the root thread in this clone. It says only which rules to look
// for on other branches. Each rule itself is in its own branch's files, and goes to the team with those.
import { localBranchNames } from "../git/refs.ts";
import { type Item, releasedKeyOf } from "../model/item.ts";
import { itemsOf, parseSummary, renderSummary, type Summary } from "../model/summary.ts";
import { addItems, itemsNotIn, selectItems } from "../model/summary_edits.ts";
import { remembering } from "../util/remembering.ts";
import { digest } from "../util/text.ts";
import { isoTime } from "../util/time.ts";
import { historyFolder } from "./history.ts";
import { localPath, readRecord } from "./local.ts";
import type { Records } from "./records.ts";
import type { Threads } from "./threads.ts";
import { aboutToChange } from "./transaction.ts";

export interface SharedRule {
  key: string;
  branch: string;
  /** The item under its headings. */
  markdown: string;
  at: string;
}

const SHAPE: { rules: SharedRule[] } = { rules: [{ key: "", branch: "", markdown: "", at: "" }] };
const MAX_RULES = 500;

export function sharedRulesName({ store, project }: Threads): string {
  return `rules-${digest(historyFolder(store, project.id))}.json`;
}

export function readSharedRules(threads: Threads): SharedRule[] {
  return readRecord(threads.store, sharedRulesName(threads), SHAPE)?.rules ?? [];
}

const identityOf = remembering(500_000, (markdown) => itemsOf(parseSummary(markdown, false))[0]?.identity ?? "");

export function identityOfRule({ markdown }: SharedRule): string {
  return identityOf(markdown);
}

/** Follows a write of the root thread. */
export function noteRules(records: Records, threads: Threads, before: Summary, after: Summary, now: number): void {
  const { repo } = threads.store;
  const isRule = ({ section, details, kind }: Item): boolean =>
    section === "constraints" && !details?.threadOnly && kind !== "aside";
  const added = selectItems(itemsNotIn(after, before), isRule);
  const changed = [...itemsOf(added), ...itemsOf(itemsNotIn(before, after), "constraints")];
  if (!repo || !changed.length) return;

  const { branch } = repo;
  const fresh = !branch ? [] : added.flatMap((part) =>
    part.items.map((item) => ({
      key: releasedKeyOf(item),
      branch,
      markdown: renderSummary(addItems([], [{ ...part, items: [item] }], false)),
      at: item.details?.at ?? isoTime(now),
    }))
  );
  const names = localBranchNames(repo);
  const others = without(readSharedRules(threads), changed.map(({ identity }) => identity));
  const current = others.filter((rule) => names?.has(rule.branch) ?? true);
  write(records, threads, [...current, ...fresh].slice(-MAX_RULES));
}

export function forgetRules(records: Records, threads: Threads, identities: readonly string[]): void {
  write(records, threads, without(readSharedRules(threads), identities));
}

function without(rules: readonly SharedRule[], identities: readonly string[]): SharedRule[] {
  return rules.filter((rule) => !identities.includes(identityOfRule(rule)));
}

function write(records: Records, threads: Threads, rules: readonly SharedRule[]): void {
  aboutToChange(localPath(threads.store, sharedRulesName(threads)));
  records.replace(sharedRulesName(threads), JSON.stringify({ rules }));
}
