import { ARCHIVE, summaryTimeOf } from "../../session/journal/archive.ts";
import { CORRECTIONS, entryOn, JOURNAL, lineOfKind } from "../../session/journal/entries.ts";
import { localPath } from "../../store/local.ts";
import type { PrivateFolder } from "../../store/locate.ts";
import { LIFETIME_MS, type LocalFile, localFiles } from "../../store/retention.ts";
import { textOf } from "../../util/files.ts";
import type { Query } from "./query.ts";

const CORRECTION = lineOfKind(CORRECTIONS);
const PROMPT = lineOfKind(["prompt"]);

/** A part of the private records. What was saved on purpose outranks it, and the user's words outrank the rest. */
export interface Passage {
  source: string;
  at: number;
  text: string;
  weight: number;
}

const MOST_RANKED = 250;

/** The parts of the compaction summaries and of the journal that may match best. */
export function passagesFor(store: PrivateFolder, query: Query, now: number): Passage[] {
  const since = now - LIFETIME_MS;
  const summaries = recentFiles(store, ARCHIVE, since).flatMap(({ path, at }) => {
    const parts = (textOf(path) ?? "").split(/\n\s*\n|\n(?=[-*] |\d+\. )/);
    return parts.map((text) => ({
      text,
      weight: 1,
      read: (): Passage => ({ source: "compaction summary", at: summaryTimeOf(path) ?? at, text, weight: 1 }),
    }));
  });
  // A month has tens of thousands of lines, so only those that are shortlisted are parsed.
  const lines = recentFiles(store, JOURNAL, since).map(({ path }) => textOf(path) ?? "").filter((text) =>
    query.mayMatch(text)
  )
    .flatMap((text) => text.split("\n").reverse()).filter((line) => !CORRECTION.test(line));
  const entries = lines.map((line) => {
    const weight = PROMPT.test(line) ? 1 : 0.6;
    const read = (): Passage => {
      const { at = NaN, kind, text = "", result } = entryOn(line) ?? {};
      return { source: `journal, ${kind}${result ? ` (${result})` : ""}`, at, text, weight };
    };
    return { text: line.slice(line.indexOf('"text":"') + 8, -2), weight, read };
  });
  return query.shortlist([...summaries, ...entries], MOST_RANKED).map(({ read }) => read());
}

/** The newest first. */
function recentFiles(store: PrivateFolder, folder: string, since: number): LocalFile[] {
  return localFiles(localPath(store, folder)).filter(({ at }) => at > since).sort((a, b) => b.at - a.at);
}
