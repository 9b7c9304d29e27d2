import { type StopCount, stopCounts } from "../../checks/stops.ts";
import { warningsFor } from "../../context/warnings.ts";
import { labelled } from "../../model/document.ts";
import { MAX_REPLY } from "../../model/limits.ts";
import { itemsOf } from "../../model/summary.ts";
import type { Status } from "../../model/thread.ts";
import type { Caller } from "../../session/caller.ts";
import { estimateTokens } from "../../util/budget.ts";
import { ago, amount } from "../../util/quantities.ts";
import { compare, excerpt, joinLines, listWithin, plural } from "../../util/text.ts";
import { inProject } from "../../workspace/open.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export interface Stats {
  project: string;
  /** The most recently saved first. `savedAt` is null for a thread with no summary. */
  threads: { id: string; status: Status; savedAt: string | null; tokens: number; isDamaged: boolean }[];
  /** In tokens, over recent conversations; null before any was measured. */
  sizeAtEnd: Figures | null;
  loadedAtStart: Figures | null;
  /** The rules that have stopped a call in this clone, the most often first. */
  checks: (StopCount & { id: string; text: string })[];
  warnings: string[];
}

interface Figures {
  count: number;
  mean: number;
  maximum: number;
}

export function statsOf(caller: Caller): Stats {
  return inProject(caller, statsIn);
}

function statsIn(workspace: Workspace): Stats {
  const { project, threads, config } = workspace;
  const sessions = config.sessions().filter(({ projectId }) => projectId === project.id);
  return {
    project: project.id,
    threads: threads.tree().nodes.map(({ thread: { id, status, summary, updatedAt, damage } }) => ({
      id,
      status,
      savedAt: summary.length ? updatedAt : null,
      tokens: estimateTokens(itemsOf(summary).map(({ shown }) => shown).join("\n")),
      isDamaged: damage !== undefined,
    })).sort((a, b) => compare(b.savedAt ?? "", a.savedAt ?? "")),
    sizeAtEnd: figuresOf(sessions.map((session) => session.finalContextTokens)),
    loadedAtStart: figuresOf(sessions.map((session) => session.injectedTokens)),
    checks: checksIn(workspace),
    warnings: warningsFor(threads.damage.values()),
  };
}

export function drawStats(stats: Stats, now: number, limit: number = MAX_REPLY - 2_500): string {
  const line = (label: string, figures: Figures | null): string =>
    figures
      ? `${label}: mean ${amount(figures.mean)} tokens, maximum ${amount(figures.maximum)} ` +
        `(${plural(figures.count, "conversation")})`
      : `${label}: not measured yet`;
  const width = Math.min(32, stats.threads.reduce((widest, { id }) => Math.max(widest, id.length), 0));
  const rows = stats.threads.map(({ id, status, savedAt, tokens, isDamaged }) => {
    const saved = savedAt === null ? "no summary yet" : `saved ${ago(savedAt, now) ?? "at an unknown time"}`;
    const detail = isDamaged ? "[damaged]" : saved + (tokens ? `, ~${amount(tokens)} tokens` : "");
    return `  ${id.padEnd(width)}  ${detail}${status === "active" ? "" : ` [${status}]`}`;
  });
  return joinLines(
    line("Conversation size at the end", stats.sizeAtEnd),
    line("Context loaded at the start (estimated)", stats.loadedAtStart),
    stats.checks.length && `Calls that checks stopped:\n${listWithin(stats.checks.map(stopsLine), 1_500, "\n")}`,
    `${plural(rows.length, "thread")} in ${stats.project}:`,
    listWithin(rows, limit, "\n"),
    ...stats.warnings,
  );
}

function checksIn(workspace: Workspace): Stats["checks"] {
  const counts = stopCounts(workspace.store);
  const items = counts.size ? workspace.view(workspace.catalog.root).items : [];
  return [...counts].flatMap(([id, count]) => {
    const item = items.find(({ document }) => document.id === id);
    return item && count.stopped + count.overruled ? [{ id, text: labelled(item.document), ...count }] : [];
  }).sort((a, b) => b.stopped - a.stopped);
}

function stopsLine({ id, text, stopped, overruled }: Stats["checks"][number]): string {
  return `  ${id}  ${stopped} stopped, ${overruled} overruled  ${excerpt(text, 40)}`;
}

function figuresOf(values: unknown[]): Figures | null {
  const numbers = values.filter((value) => typeof value === "number").filter((value) => value > 0);
  if (!numbers.length) return null;
  const mean = Math.round(numbers.reduce((sum, value) => sum + value) / numbers.length);
  return { count: numbers.length, mean, maximum: Math.max(...numbers) };
}
