import type { Details } from "../../markdown/details.ts";
import { withDetails } from "../../model/item.ts";
import { sectionOf, type Summary } from "../../model/summary.ts";
import { addItems, mapItems, removeItems } from "../../model/summary_edits.ts";
import { supersedingDetails, timeOf } from "../../model/supersession.ts";
import { mayRetract } from "../../model/team.ts";
import { ROOT } from "../../model/thread.ts";
import type { ViewItem } from "../../model/view.ts";
import type { Caller } from "../../session/caller.ts";
import { joinLines, plural } from "../../util/text.ts";
import { isoTime } from "../../util/time.ts";
import { soundThread } from "../../workspace/lookup.ts";
import { inProject } from "../../workspace/open.ts";
import { authorIn, type Writer, writing } from "../../workspace/writer.ts";
import { flattened } from "./flatten.ts";
import type { Candidate } from "./items.ts";
import { detailsEntry, importedBefore, recordImport } from "./ledger.ts";
import { digestOf, type ImportPlan, planIn } from "./plan.ts";
import type { Sources } from "./reading.ts";

export async function planImport(caller: Caller, sources: Sources): Promise<ImportPlan> {
  const author = await authorIn(caller);
  return inProject(caller, (workspace, session) => {
    soundThread(workspace, session, ROOT);
    return planIn(workspace, sources, author);
  });
}

/** Everything goes to main, so that any thread can supersede or remove it. */
export function applyImport(caller: Caller, sources: Sources): Promise<string> {
  return writing(caller, (writer, session) => {
    const { workspace, author, now } = writer;
    const main = soundThread(workspace, session, ROOT);
    const { added, withdrawn, corrected } = planIn(workspace, sources, author);
    const removed = new Set(withdrawn.filter((item) => mayRetract(workspace.project.mode, main, author, item)));
    const stamped = added.map(({ section, text, at, until, paths, source, imported }) =>
      entryOf(section, text, {
        at: at < isoTime(now) ? at : isoTime(now),
        author,
        thread: ROOT,
        until,
        paths,
        source,
        imported,
      })
    );
    const notices = noticesFor(
      writer,
      withdrawn.filter((item) => !removed.has(item)).flatMap(({ key }) => workspace.view(main).find(key) ?? []),
    );
    const corrections = new Map(corrected.map(({ item, details }) => [item.key, details]));
    const kept = mapItems(
      removeItems(main.summary, (item) => removed.has(item)),
      (item) => corrections.has(item.key) ? withDetails(item, corrections.get(item.key)!) : item,
    );
    const wrote = writer.put({ ...main, summary: addItems(kept, [...stamped, ...notices].flat()) });
    if (!wrote) return "Nothing new to import.";
    const entries = [
      ...added.map(({ imported }) => imported),
      ...[...added, ...corrected.map(({ candidate }) => candidate)].map(detailsEntry),
    ];
    const changed = new Set([...withdrawn, ...corrected.map(({ item }) => item)].map(digestOf));
    const outdated = [...importedBefore(workspace)].filter((entry) => changed.has(/^(.*):/.exec(entry)?.[1] ?? ""));
    recordImport(workspace, now, entries, [...withdrawn.map(digestOf), ...outdated]);
    const alsoCorrected = corrected.length ? `, corrected ${corrected.length}` : "";
    const alsoWithdrawn = withdrawn.length ? `, and withdrew ${withdrawn.length}` : "";
    return joinLines(
      `Imported ${plural(added.length, "item")}${alsoCorrected}${alsoWithdrawn}.`,
      wrote,
      !writer.placement.isOutsideGit &&
        "Commit .threadmind/imports/ with it: that keeps retracted items from returning.",
    );
  });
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
