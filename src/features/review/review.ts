import { overflows } from "../../context/overflow.ts";
import { warningsFor } from "../../context/warnings.ts";
import { isInherited } from "../../markdown/sections.ts";
import { labelled } from "../../model/document.ts";
import { MAX_REPLY } from "../../model/limits.ts";
import { isRetractable } from "../../model/team.ts";
import { isOpen } from "../../model/thread.ts";
import type { ViewItem } from "../../model/view.ts";
import type { Caller } from "../../session/caller.ts";
import { excerpt, joinLines, joinParagraphs, plural } from "../../util/text.ts";
import { inMemory } from "../../workspace/open.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { cueOffer, withoutCues } from "./cues.ts";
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
  type Step,
} from "./findings.ts";
import { unsavedInstructions } from "./instructions.ts";
import { type Likeness, likenessesAmong } from "./pairs.ts";
import { instructionTexts, utterancesIn } from "./sources.ts";

export interface Review {
  /** The worst first. */
  findings: Finding[];
  /** About files that couldn't be read, and so weren't reviewed. */
  warnings: string[];
  /** No fault, so no finding. */
  withoutCues: ViewItem[];
}

export const SHORT_LIST = 10;
const WORST_FIRST: Finding["kind"][] = [
  "overflow",
  "contradiction",
  "instruction",
  "gone",
  "renamed",
  "repeat",
];
const QUOTE_LENGTH = 220;
const TASK = "These are guesses from words and git. Check each against the code, then propose what to remove, " +
  "supersede or add. Change nothing until the user agrees; then use memory_save, or summary_update to remove.";

/** What needs a look in the caller's project. It changes nothing, and suggests nothing that `author` would be refused. */
export function review(caller: Caller, author = ""): Review {
  // Read after the lock is released, so that a review never holds up a hook.
  const { workspace, active } = inMemory(
    caller,
    (workspace, session) => ({ workspace, active: workspace.activeIn(session) }),
  );
  const { catalog, threads } = workspace;
  const view = workspace.view(active);
  const isReviewed = ({ document }: ViewItem): boolean => isInherited(document.section);
  const holding = view.holding.filter(isReviewed);
  // What holds in other open threads can repeat or contradict too.
  const inUse = view.items.filter((item) => item.state === "holds" || (item.state === "elsewhere" && isOpen(item.home)))
    .filter(isReviewed);

  const known = [...inUse.map(({ document }) => labelled(document)), ...instructionTexts(workspace)];
  const instructions = unsavedInstructions(utterancesIn(workspace, caller.clock()), known);
  const outdated = Map.groupBy(
    outdatedItems(workspace.records, holding),
    ({ fates, isFlagged }) => `${isFlagged} ${fatesLine(fates)}`,
  );
  const likenesses = likenessesAmong(inUse, (a, b) => holdTogether(workspace, a, b)).sort((a, b) =>
    gravityOf(b) - gravityOf(a)
  );
  const { budget } = caller.host;
  const findings = [
    ...overflows(workspace, budget).map(({ thread, rules }) => overflowFinding(thread, rules, budget)),
    ...instructions.map(instructionFinding),
    ...likenesses.map((likeness) => likenessFinding(likeness, ({ id }) => catalog.chainOf(id).length)),
    ...[...outdated.values()].sort((a, b) => b.length - a.length).map(outdatedFinding),
  ];
  // The catalog knows only that a thread is damaged, and reading it says how.
  threads.tree();
  const isOpenTo = ({ removes }: Step): boolean =>
    !removes || removes.origin === "included" || isRetractable(workspace.project.mode, removes, author);
  for (const finding of findings) {
    finding.steps = finding.steps.filter(isOpenTo).map(({ advice, command }) => ({ advice, command }));
  }
  return {
    findings: findings.sort((a, b) => WORST_FIRST.indexOf(a.kind) - WORST_FIRST.indexOf(b.kind)),
    warnings: warningsFor([...threads.damage.values(), ...catalog.neighbourFaults]),
    withoutCues: withoutCues(holding),
  };
}

/** Whether both hold in the lower of their two threads. */
function holdTogether(workspace: Workspace, a: ViewItem, b: ViewItem): boolean {
  if (a.state === "holds" && b.state === "holds") return true;
  const isAtOrBelow = (lower: ViewItem, upper: ViewItem): boolean =>
    workspace.catalog.chainOf(lower.home.id).some(({ id }) => id === upper.home.id);
  const lower = isAtOrBelow(a, b) ? a : isAtOrBelow(b, a) ? b : undefined;
  return lower !== undefined &&
    [a, b].every(({ document }) => workspace.view(lower.home).find(document.key)?.state === "holds");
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
  const quotes = items.slice(0, MOST_QUOTED).map(({ id, text, thread, section, date }, i) => {
    const source = `${letterOf(i)} [${[thread, section, date, id].filter(Boolean).join(", ")}]`;
    return thread ? `${source} ${excerpt(text, QUOTE_LENGTH)}` : `"${excerpt(text, QUOTE_LENGTH)}"`;
  });
  const rest = items.length > MOST_QUOTED ? [`and ${items.length - MOST_QUOTED} more`] : [];
  const advice = steps.flatMap(({ advice, command }) => [`${advice}:`, `  ${command}`]);
  return joinLines(`${index + 1}. ${title}`, ...[...quotes, ...rest, ...advice].map((line) => `   ${line}`));
}

/** For an agent, which has tools in place of the commands, and a limit on what a reply may hold. */
export function reviewForAgent(caller: Caller, limit: number = SHORT_LIST): string {
  const { findings, warnings, withoutCues } = review(caller);
  const offer = cueOffer(withoutCues);
  if (!findings.length) return joinParagraphs(joinLines(...warnings, "Nothing needs a look."), offer);
  for (let count = Math.min(limit, 30);; count--) {
    const shown = shortList(findings, count).map((finding, i) => drawFinding({ ...finding, steps: [] }, i));
    const tally = `${shown.length} of ${plural(findings.length, "finding")}. memory_search gives an item whole.`;
    const text = joinParagraphs(joinLines(...warnings), TASK, ...shown, tally, offer);
    if (text.length <= MAX_REPLY || count <= 1) return text;
  }
}

function gravityOf({ items, closeness, sign }: Likeness): number {
  return closeness + Math.min(items.length, 10) / 20 +
    Number(items.some(({ document }) => document.section === "constraints")) + (sign ? 2 : 0);
}
