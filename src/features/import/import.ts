import { join } from "pathe";
import type { Details } from "../../markdown/details.ts";
import { type Item, withDetails } from "../../model/item.ts";
import { itemsOf, sectionOf, type Summary } from "../../model/summary.ts";
import { addItems, mapItems, removeItems } from "../../model/summary_edits.ts";
import { supersedingDetails, timeOf } from "../../model/supersession.ts";
import { mayRetract } from "../../model/team.ts";
import { ROOT } from "../../model/thread.ts";
import type { ViewItem } from "../../model/view.ts";
import type { Caller } from "../../session/caller.ts";
import { statOf } from "../../util/files.ts";
import { isWithin } from "../../util/paths.ts";
import { compare, joinLines, plural } from "../../util/text.ts";
import { isoTime } from "../../util/time.ts";
import { requireStore } from "../../workspace/access.ts";
import { soundThread } from "../../workspace/lookup.ts";
import { inProject } from "../../workspace/open.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Writer, writing } from "../../workspace/writer.ts";
import { flattened } from "./flatten.ts";
import { type Candidate, prepare, type Prepared } from "./items.ts";
import { importedBefore, recordImport } from "./ledger.ts";
import { findSources, type FoundSource, namedPath, OUTSIDE, readSources } from "./sources.ts";

/** What was read, and is to be brought into line with the memory. */
export interface Sources {
  top: string;
  /** Where no path was named, what the repository has. */
  found: FoundSource[];
  /** The paths that were read whole. What came from a file that has left one is withdrawn. */
  scope: string[];
  files: Prepared[];
  /** Whether to bring back what was imported and then retracted. */
  again: boolean;
}

export interface ImportPlan {
  added: Candidate[];
  /** Items whose source no longer says that. */
  withdrawn: Item[];
  present: number;
  retracted: Candidate[];
}

export function readImport(caller: Caller, paths: readonly string[], again = false): Sources {
  const store = requireStore(caller);
  const top = store.checkout;
  const named = paths.map((path) => namedPath(caller.cwd ?? top, path));
  const found = named.length ? [] : findSources(top);
  const files = prepare(store, readSources(top, named, found.flatMap(({ files }) => files)));
  return { top, found, files, again, scope: [...named, ...found.map(({ folder }) => join(top, folder))] };
}

export function planImport(caller: Caller, sources: Sources): ImportPlan {
  return inProject(caller, (workspace, session) => {
    soundThread(workspace, session, ROOT);
    return planIn(workspace, sources);
  });
}

/** Everything goes to main, so that any thread can supersede or remove it. */
export function applyImport(caller: Caller, sources: Sources): Promise<string> {
  return writing(caller, (writer, session) => {
    const { workspace, author, now } = writer;
    const main = soundThread(workspace, session, ROOT);
    const { added, withdrawn } = planIn(workspace, sources);
    const removed = new Set(withdrawn.filter((item) => mayRetract(workspace.project.mode, main, author, item)));
    const stamped = added.map(({ section, text, at, paths, source, imported }) =>
      entryOf(section, text, {
        at: at < isoTime(now) ? at : isoTime(now),
        author,
        thread: ROOT,
        paths,
        source,
        imported,
      })
    );
    const notices = noticesFor(
      writer,
      withdrawn.filter((item) => !removed.has(item)).flatMap(({ key }) => workspace.view(main).find(key) ?? []),
    );
    const kept = removeItems(main.summary, (item) => removed.has(item));
    const wrote = writer.put({ ...main, summary: addItems(kept, [...stamped, ...notices].flat()) });
    if (!wrote) return "Nothing new to import.";
    recordImport(workspace, now, added.map(({ imported }) => imported), withdrawn.map(digestOf));
    return joinLines(
      `Imported ${plural(added.length, "item")}${withdrawn.length ? `, and withdrew ${withdrawn.length}` : ""}.`,
      wrote,
      !writer.placement.isOutsideGit &&
        "Commit .threadmind/imports/ with it: that keeps retracted items from returning.",
    );
  });
}

function planIn(workspace: Workspace, sources: Sources): ImportPlan {
  const main = workspace.threads.find(ROOT)!;
  const view = workspace.view(main);
  const documents = view.items.filter(({ home }) => home === view.thread).map(({ document }) => document);
  const known = new Set(documents.flatMap(({ identity, details }) => [identity, details.imported]));
  const before = sources.again ? new Set() : importedBefore(workspace);
  const candidates = sources.files.flatMap(({ candidates }) => candidates);
  const said = new Set(candidates.map(({ imported }) => imported));
  const isRead = sourceTest(sources);
  const withdrawn = itemsOf(main.summary).filter((item) =>
    digestOf(item) && !said.has(digestOf(item)) && !view.hasEnded(item.key) && isRead(item.details?.source ?? "")
  );

  const plan: ImportPlan = { added: [], withdrawn, present: 0, retracted: [] };
  for (const candidate of candidates.toSorted((a, b) => compare(a.at, b.at))) {
    const { identity } = itemsOf(sectionOf(candidate.section, [`- ${candidate.text}`]))[0]!;
    if (known.has(candidate.imported) || known.has(identity)) plan.present++;
    else plan[before.has(candidate.imported) ? "retracted" : "added"].push(candidate);
    known.add(identity);
  }
  return plan;
}

/** Tells whether this import knows all that a source says now. */
function sourceTest({ top, files, scope }: Sources): (source: string) => boolean {
  const read = new Map(files.map((file) => [file.source, file]));
  return (source) => {
    const file = read.get(source);
    if (file && statOf(file.path)) return !file.isDamaged;
    const path = join(top, source);
    return !source.startsWith(OUTSIDE) && scope.some((dir) => isWithin(dir, path)) && !statOf(path);
  };
}

/** In team mode a teammate's item can't be retracted, but anyone may supersede it. */
function noticesFor({ author, now, workspace }: Writer, items: readonly ViewItem[]): Summary[] {
  return [...Map.groupBy(items, ({ document }) => document.details.source ?? "")].map(([source, old]) => {
    const at = isoTime(Math.max(now, ...old.map((item) => Date.parse(timeOf(item)) || 0)));
    const text = `An earlier import of ${flattened(source)} no longer holds, as of ${at.slice(0, 10)}`;
    return entryOf("decisions", text, {
      at,
      author,
      thread: ROOT,
      source,
      ...supersedingDetails(workspace.view({ id: ROOT }).all, old, {}),
    });
  });
}

function entryOf(section: Candidate["section"], text: string, details: Details): Summary {
  return mapItems(sectionOf(section, [`- ${text}`]), (item) => withDetails(item, details));
}

function digestOf({ details }: Item): string {
  return details?.imported ?? "";
}
