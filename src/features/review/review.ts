import { warningsFor } from "../../context/warnings.ts";
import type { Budget } from "../../util/budget.ts";
import { isGeneralRule } from "../../model/item.ts";
import { MAX_REPLY } from "../../model/limits.ts";
import { labelled } from "../../model/naming.ts";
import { Commands } from "./commands.ts";
import type { Held } from "./held.ts";
import { unsavedInstructions } from "./instructions.ts";
import { overflowingRules } from "./overflow.ts";
import { type Likeness, likenessesAmong } from "./pairs.ts";
import { itemsOf } from "../../model/summary.ts";
import type { Project, Thread } from "../../model/thread.ts";
import type { Caller } from "../../session/caller.ts";
import { excerpt, joinLines, joinParagraphs, plural } from "../../util/text.ts";
import { inProject } from "../../workspace/open.ts";
import { outdatedItems } from "./files.ts";
import {
  fatesLine,
  type Finding,
  instructionFinding,
  letterOf,
  likenessFinding,
  MOST_QUOTED,
  outdatedFinding,
  overflowFinding,
} from "./findings.ts";
import { heldItems, openChains, standingTexts, utterancesIn } from "./sources.ts";

export interface Review {
  /** The worst first. */
  findings: Finding[];
  /** About files that couldn't be read, and so weren't reviewed. */
  warnings: string[];
}

export const SHORT_LIST = 10;
const WORST_FIRST: Finding["kind"][] = [
  "overflow",
  "contradiction",
  "instruction",
  "gone",
  "rewritten",
  "renamed",
  "repeat",
];
const QUOTE_LENGTH = 220;
const TASK = "These are guesses from words and git. Check each against the code, then propose what to remove, " +
  "supersede or add. Change nothing until the user agrees; then use summary_update.";

/** What needs a look in the caller's project. It changes nothing. */
export function review(caller: Caller): Review {
  // Read after the lock is released, so that a review never holds up a hook.
  const { workspace, active } = inProject(
    caller,
    (workspace, session) => ({ workspace, active: workspace.threadOf(session) }),
  );
  const chains = openChains(workspace, active);
  const held = heldItems(workspace, chains);
  const known = [...held.map(labelled), ...standingTexts(workspace)];
  const instructions = unsavedInstructions(utterancesIn(workspace, caller.clock()), known);
  const outdated = Map.groupBy(outdatedItems(workspace, held), ({ fates }) => fatesLine(fates));
  const likenesses = likenessesAmong(held).sort((a, b) => gravityOf(b) - gravityOf(a));

  // Each kind has its own share of short names.
  const [forRules, forPairs, forFiles] = [new Commands(), new Commands(), new Commands()];
  const findings = [
    ...overflows(workspace.project, chains, held, caller.host.budget),
    ...instructions.map((instruction) => instructionFinding(instruction, forRules)),
    ...likenesses.map((likeness) => likenessFinding(likeness, forPairs)),
    ...[...outdated.values()].sort((a, b) => b.length - a.length).map((group) => outdatedFinding(group, forFiles)),
  ];
  return {
    findings: findings.sort((a, b) => WORST_FIRST.indexOf(a.kind) - WORST_FIRST.indexOf(b.kind)),
    warnings: warningsFor(workspace.threads.damage.values()),
  };
}

/** The worst few. Every kind gets a turn, so that many findings of one don't hide the others. */
export function shortList(findings: readonly Finding[], limit: number): Finding[] {
  const turns = [...Map.groupBy(findings, ({ kind }) => kind).values()]
    .flatMap((ofKind) => ofKind.map((finding, i) => ({ finding, isFirst: i === 0 })));
  const chosen = turns.sort((a, b) => Number(b.isFirst) - Number(a.isFirst)).slice(0, limit);
  const shown = new Set(chosen.map(({ finding }) => finding));
  return findings.filter((finding) => shown.has(finding));
}

export function drawFinding({ title, items, steps }: Finding, index: number): string {
  const quotes = items.slice(0, MOST_QUOTED).map(({ text, thread, section, date }, i) => {
    const source = `${letterOf(i)} [${[thread, section, date].filter(Boolean).join(", ")}]`;
    return thread ? `${source} ${excerpt(text, QUOTE_LENGTH)}` : `"${excerpt(text, QUOTE_LENGTH)}"`;
  });
  const rest = items.length > MOST_QUOTED ? [`and ${items.length - MOST_QUOTED} more`] : [];
  const advice = steps.flatMap(({ advice, command }) => [`${advice}:`, `  ${command}`]);
  return joinLines(`${index + 1}. ${title}`, ...[...quotes, ...rest, ...advice].map((line) => `   ${line}`));
}

/** For an agent, which has tools in place of the commands, and a limit on what a reply may hold. */
export function reviewForAgent(caller: Caller, limit: number = SHORT_LIST): string {
  const { findings, warnings } = review(caller);
  if (!findings.length) return joinLines(...warnings, "Nothing needs a look.");
  for (let count = Math.min(limit, 30);; count--) {
    const shown = shortList(findings, count).map((finding, i) => drawFinding({ ...finding, steps: [] }, i));
    const tally = `${shown.length} of ${plural(findings.length, "finding")}. memory_search gives an item whole.`;
    const text = joinParagraphs(joinLines(...warnings), TASK, ...shown, tally);
    if (text.length <= MAX_REPLY || count <= 1) return text;
  }
}

function gravityOf({ items, closeness, sign }: Likeness): number {
  return closeness + Math.min(items.length, 10) / 20 +
    Number(items.some(({ item }) => item.section === "constraints")) + (sign ? 2 : 0);
}

/** Only the highest thread is named: those below it overflow for the same reason. */
function overflows(project: Project, chains: readonly Thread[][], held: readonly Held[], budget: Budget): Finding[] {
  const byKey = new Map(held.map((each) => [`${each.place.id} ${each.item.key}`, each]));
  const found = new Map<string, Finding>();
  for (const chain of chains) {
    const { id, summary } = chain.at(-1)!;
    if (chain.some((above) => found.has(above.id)) || !itemsOf(summary).some(isGeneralRule)) continue;
    const left = overflowingRules({ project, chain }, budget)
      .flatMap(({ item, thread }) => byKey.get(`${thread} ${item.key}`) ?? []);
    if (left.length) found.set(id, overflowFinding(id, left, budget, new Commands()));
  }
  return [...found.values()];
}
