import { isLasting, SECTION_KEYS, SECTION_TITLES } from "../../markdown/sections.ts";
import { type Document, wordingIn } from "../../model/document.ts";
import { documentsOf } from "../../model/documents.ts";
import { ROOT, type Thread } from "../../model/thread.ts";
import { isLive, isProjects, type ViewItem } from "../../model/view.ts";
import { distinctBy } from "../../util/lists.ts";
import { joinParagraphs } from "../../util/text.ts";
import type { Changes } from "./changed_threads.ts";
import { newFaults } from "./diff.ts";
import { inert } from "./inert.ts";

/** What a branch did to the lasting items. One that only moved, as in a merge of threads, is in none of the lists. */
export interface Decided {
  added: Document[];
  superseded: { old: Document; by: Document }[];
  retracted: Document[];
  warnings: string[];
}

export function decidedIn({ changed }: Changes): Decided {
  const damage = changed.find(({ after }) => after?.damage)?.after?.damage;
  if (damage) throw damage;
  const was = new Map(changed.flatMap(({ before }) => before ? lastingIn(before) : []).map((each) => [each.key, each]));
  const views = [...new Set(changed.map(({ workspace }) => workspace))].map((workspace) => {
    const ids = new Set(changed.filter((each) => each.workspace === workspace).map(({ id }) => id));
    return { view: workspace.view({ id: ROOT }), ids };
  });
  const stands = (item: ViewItem): boolean =>
    isLasting(item.document.section) && isProjects(item) && item.state !== "withdrawn";
  const is = views.flatMap(({ view, ids }) => view.items.filter((item) => ids.has(item.thread.id) && stands(item)));
  const fresh = distinctBy(is.filter(({ document }) => !was.has(document.key)), ({ document }) => document.key);

  const superseded = fresh.flatMap(({ document: by, replaces = [] }) => {
    // What was replaced may have been taken out too.
    const gone = [...was.values()].filter((old) => by.details.supersedes?.includes(old.releasedKey ?? old.key));
    return distinctBy([...replaces.map(({ document }) => document), ...gone], ({ key }) => key).map((old) => ({
      old,
      by,
    }));
  });
  const listed = new Set(superseded.flatMap(({ old, by }) => [old.key, by.key]));
  const remains = ({ key }: Document): boolean => views.some(({ view }) => view.withKey(key).some(stands));
  return {
    added: fresh.filter((item) => isLive(item) && !listed.has(item.document.key)).map(({ document }) => document),
    superseded,
    retracted: [...was.values()].filter((old) => !remains(old) && !listed.has(old.key)),
    warnings: changed.flatMap(({ before, after }) => newFaults(before?.summary ?? [], after?.summary ?? [])),
  };
}

/** As they are given away from their thread. */
function lastingIn(thread: Thread): Document[] {
  return documentsOf(thread).filter(({ section, kind, isReason }) =>
    isLasting(section) && kind !== "heading" && !isReason
  );
}

/** For a pull request's description. */
export function decidedAsMarkdown({ added, superseded, retracted, warnings }: Decided): string {
  const list = (title: string, lines: string[]): string =>
    lines.length ? `### ${title}\n\n${lines.map((line) => `- ${line}`).join("\n")}` : "";
  const quoted = (document: Document): string => inert(wordingIn(document));
  return joinParagraphs(
    ...SECTION_KEYS.map((key) => list(SECTION_TITLES[key], added.filter(({ section }) => section === key).map(quoted))),
    list("Superseded", superseded.map(({ old, by }) => `Was: ${quoted(old)}\\\n  Now: ${quoted(by)}`)),
    list("Retracted", retracted.map(quoted)),
    list("Warnings", warnings.map(inert)),
  );
}
