import { join, relative, resolve } from "pathe";
import { outdatedAmong, outdatedRemark, PATIENCE } from "../../context/outdated/outdated.ts";
import { overflowLine, overflows } from "../../context/overflow.ts";
import { staleLine, staleThreads } from "../../context/staleness.ts";
import { gitRefusal } from "../../git/refusal.ts";
import { isTracked } from "../../git/tracking.ts";
import { conflictLine, lineAt } from "../../markdown/conflict.ts";
import { wordingIn } from "../../model/document.ts";
import { applyNotes } from "../../model/note.ts";
import { itemsOf } from "../../model/summary.ts";
import { deceptionsIn, faultsIn } from "../../model/text_faults.ts";
import type { Thread } from "../../model/thread.ts";
import { isLive, isProjects, type View, type ViewItem } from "../../model/view.ts";
import type { Caller } from "../../session/caller.ts";
import type { Session } from "../../session/session.ts";
import { trackedConfigFault } from "../../store/config.ts";
import { listStored, readRaw } from "../../store/files.ts";
import type { Store } from "../../store/locate.ts";
import { projectIds, projectPath } from "../../store/projects.ts";
import { readOnlyRecords } from "../../store/records.ts";
import { secretSpans } from "../../store/secrets.ts";
import { Damage, explain, Problem } from "../../util/problem.ts";
import { compare, excerpt } from "../../util/text.ts";
import { withRecords } from "../../workspace/open.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { digestPath, isDigestBehind } from "../digest/digest.ts";

export interface Fault {
  level: "error" | "warning";
  /** From the top of the repository. */
  file: string;
  line: number;
  message: string;
}

type Report = (level: Fault["level"], path: string, line: number, message: string) => void;

const MAX_WAITING_NOTES = 50;

/** Examines every project of a store, and writes nothing. */
export function checkStore(store: Store, caller: Caller): Fault[] {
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
  for (const id of projectIds(store)) {
    try {
      withRecords(readOnlyRecords(store), caller, (workspace, session) => checkProject(workspace, session, report), {
        project: id,
      });
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      report("error", projectPath(store, id), 1, explain(error));
    }
  }
  if (isDigestBehind(store, caller.clock())) {
    report("warning", digestPath(store), 1, "Is behind the memory. Run `threadmind digest`, and commit it.");
  }
  return [...findings.values()].sort((a, b) => compare(a.level, b.level) || compare(a.file, b.file) || a.line - b.line);
}

function checkProject(workspace: Workspace, session: Session, report: Report): void {
  const view = workspace.view(workspace.activeIn(session));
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
  const all = tree.nodes.map(({ thread }) => thread);
  checkItems(workspace, view, all, report);
  const open = all.filter((thread) => thread.status === "active" && !workspace.catalog.hasLanded(thread));
  for (const [id, files] of staleThreads(workspace, open)) {
    report("warning", threads.pathOf(id), threads.lineOf(id, "paths"), staleLine(files));
  }
  const { budget } = session.caller.host;
  for (const { thread, rules } of overflows(workspace, budget)) {
    const message = `${overflowLine(rules.length, budget)}. \`threadmind review\` lists what needs a look.`;
    report("warning", threads.pathOf(thread), 1, message);
  }
  for (const { name, faults } of workspace.catalog.stored.neighbours) {
    if (!faults.length || !project.includes?.includes(name)) continue;
    report("warning", projectPath(threads.store, project.id), 1, `It includes ${excerpt(name)}. ${faults[0]}`);
  }
  for (const damage of threads.damage.values()) reportDamage(damage, report);
}

function checkItems(
  { records, threads, project, catalog }: Workspace,
  view: View,
  all: readonly Thread[],
  report: Report,
): void {
  const warn = (thread: string, source: string, message: string): void => {
    const { path, line } = threads.placeOf(thread, source);
    report("warning", path, line, message);
  };
  const warnOf = ({ thread, document }: ViewItem, fault: string): void => {
    const stored = itemsOf(threads.find(thread.id)!.summary).find(({ key }) =>
      key === (document.standsFor ?? document.key)
    );
    warn(thread.id, stored?.source ?? "", `"${excerpt(wordingIn(document), 60)}": ${fault}`);
  };

  for (const [item, gone] of outdatedAmong(records, view.holding, PATIENCE.full)) {
    warnOf(item, `${outdatedRemark(gone)}.`);
  }
  // What an item replaces may be in an included memory that isn't here, as in CI.
  const isAllHere = !catalog.stored.neighbours.some(({ kind, isDamaged }) => kind === "included" && isDamaged);
  for (
    const item of view.items.filter((item) => isAllHere && item.missingTargets && isProjects(item) && isLive(item))
  ) {
    warnOf(
      item,
      "Supersedes an item that is nowhere in the memory. If that was reworded, it holds again; otherwise take `supersedes` out of this one's details.",
    );
  }
  for (const { id, title, summary } of all) {
    for (const { source, message } of faultsIn(summary)) warn(id, source, message);
    for (const fault of deceptionsIn(title)) warn(id, "title:", `Its title: ${fault}`);
  }
  for (const fault of deceptionsIn(project.systemContext)) {
    report("warning", projectPath(threads.store, project.id), 1, `Its system context: ${fault}`);
  }
}

/** Conflict markers and secrets, in every file that would be committed, whether or not anything reads it. */
function checkFiles(store: Store, report: Report): void {
  const files: { path: string; text: string }[] = [];
  const visit = (path: string, { isDirectory, isFile }: { isDirectory: boolean; isFile: boolean }): void => {
    if ([join(store.dir, "local"), join(store.dir, "config.json")].includes(path)) return;
    try {
      if (isDirectory) return listStored(store, path).forEach((entry) => visit(`${path}/${entry.name}`, entry));
      const text = /\.(?:md|markdown|json|gitignore)$/i.test(path) ? readRaw(store, path, isFile) ?? "" : "";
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
