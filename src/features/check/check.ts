import { join, relative, resolve } from "pathe";
import { staleItems, staleLine, staleThreads } from "../../context/staleness.ts";
import { gitRefusal } from "../../git/refusal.ts";
import { isTracked } from "../../git/tracking.ts";
import type { Budget } from "../../util/budget.ts";
import { conflictLine, lineAt } from "../../markdown/conflict.ts";
import { locatedIn } from "../../model/naming.ts";
import { applyNotes } from "../../model/note.ts";
import { overflowingRules, overflowLine } from "../review/overflow.ts";
import type { Tree, TreeNode } from "../../model/tree.ts";
import { Config, trackedConfigFault } from "../../store/config.ts";
import { listStored, readRaw } from "../../store/files.ts";
import type { Store } from "../../store/locate.ts";
import { projectIds, projectPath, readProject } from "../../store/projects.ts";
import { readOnlyRecords } from "../../store/records.ts";
import { secretSpans } from "../../store/secrets.ts";
import { Damage, explain, Problem } from "../../util/problem.ts";
import { compare, excerpt } from "../../util/text.ts";
import { Workspace } from "../../workspace/workspace.ts";

export interface Fault {
  level: "error" | "warning";
  /** From the top of the repository. */
  file: string;
  line: number;
  message: string;
}

type Report = (level: Fault["level"], path: string, line: number, message: string) => void;

const MAX_WAITING_NOTES = 50;

/** Examines every project of a store, and writes nothing. `budget` is what a start may load. */
export function checkStore(store: Store, budget: Budget, now: number): Fault[] {
  const findings = new Map<string, Fault>();
  const report: Report = (level, path, line, message) => {
    const file = relative(store.repo?.top ?? store.root, resolve(store.root, path));
    findings.set(`${file} ${line} ${level === "error" ? message.split(".")[0] : message}`, {
      level,
      file,
      line,
      message,
    });
  };
  checkFiles(store, report);
  const refusal = store.repo && gitRefusal(store.repo);
  if (refusal) report("warning", store.dir, 1, `Staleness and tracked files were not checked. ${explain(refusal)}`);
  const tracked = store.repo && isTracked(store.repo, join(store.dir, "config.json"));
  if (tracked) reportDamage(trackedConfigFault(store), report);
  const records = readOnlyRecords(store);
  for (const id of projectIds(store)) {
    try {
      checkProject(new Workspace(records, new Config(store, records), readProject(store, id), now), budget, report);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      report("error", projectPath(store, id), 1, explain(error));
    }
  }
  return [...findings.values()].sort((a, b) => compare(a.level, b.level) || compare(a.file, b.file) || a.line - b.line);
}

function checkProject(workspace: Workspace, budget: Budget, report: Report): void {
  const { threads } = workspace;
  const { notes, project } = threads;
  const tree = threads.tree();
  const waiting = threads.ids().flatMap((id) => {
    const stored = threads.stored(id);
    if (!stored) return [];
    applyNotes(stored.file, stored.notes, project.mode, (note) => {
      report(
        "warning",
        notes.pathOf(id, note.id),
        1,
        "Does what only the thread's author may do, and that part is ignored.",
      );
    });
    return stored.notes.map((note) => notes.pathOf(id, note.id));
  });
  if (waiting.length > MAX_WAITING_NOTES) {
    report("warning", waiting[0]!, 1, `${waiting.length} notes are waiting. Run \`threadmind tidy\` on the trunk.`);
  }
  const open = tree.nodes.map(({ thread }) => thread).filter(({ status }) => status === "active");
  const located = open.flatMap(locatedIn);
  const stale = staleItems(threads.records, located.map(({ item }) => item));
  for (const { item, thread } of located.filter(({ item }) => stale.has(item))) {
    const message = `"${excerpt(item.wording, 60)}": ${staleLine(stale.get(item)!)}`;
    report("warning", threads.pathOf(thread.id), threads.lineOf(thread.id, item.source.split("\n")[0]!), message);
  }
  for (const [id, files] of staleThreads(threads, open)) {
    report("warning", threads.pathOf(id), threads.lineOf(id, "paths"), staleLine(files));
  }
  checkBudgets(workspace, tree, budget, report);
  for (const damage of threads.damage.values()) reportDamage(damage, report);
}

/** Only the highest thread is named: those below it are usually over for the same reason. */
function checkBudgets(workspace: Workspace, tree: Tree, budget: Budget, report: Report): void {
  const { threads, project, landing } = workspace;
  const over = new Set<TreeNode | undefined>();
  for (const node of tree.nodes) {
    const { thread } = node;
    if (over.has(node.parent)) over.add(node);
    if (over.has(node) || thread.status !== "active" || landing.has(thread)) continue;
    const { length } = overflowingRules({ project, chain: workspace.chainInForce(thread) }, budget);
    if (!length) continue;
    over.add(node);
    const message = `${overflowLine(length, budget)}. \`threadmind review\` lists what needs a look.`;
    report("warning", threads.pathOf(thread.id), 1, message);
  }
}

/** Conflict markers and secrets, in every file that would be committed, whether or not anything reads it. */
function checkFiles(store: Store, report: Report): void {
  const files: { path: string; text: string }[] = [];
  const visit = (path: string, { isDirectory, isFile }: { isDirectory: boolean; isFile: boolean }): void => {
    if ([join(store.dir, "local"), join(store.dir, "config.json")].includes(path)) return;
    try {
      if (isDirectory) return listStored(store, path).forEach((entry) => visit(`${path}/${entry.name}`, entry));
      const text = /\.(?:md|json|gitignore)$/i.test(path) ? readRaw(store, path, isFile) ?? "" : "";
      if (conflictLine(text)) report("error", path, conflictLine(text), "Has conflict markers. Resolve them.");
      files.push({ path, text });
    } catch (error) {
      if (!(error instanceof Damage)) throw error;
      reportDamage(error, report);
    }
  };
  visit(store.dir, { isDirectory: true, isFile: false });
  for (const { path, text } of files) {
    let line = 1;
    let counted = 0;
    for (const { start } of secretSpans(text)) {
      line += lineAt(text.slice(counted), start - counted) - 1;
      counted = start;
      report("error", path, line, "Has a secret. Remove it and, if it was ever pushed, revoke it.");
    }
  }
}

function reportDamage({ file, line, fault, hint }: Damage, report: Report): void {
  report("error", file, line, `${fault[0]!.toUpperCase()}${fault.slice(1)}. ${hint}`);
}
