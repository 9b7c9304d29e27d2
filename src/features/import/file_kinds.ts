import { dirname, join } from "pathe";
import { statOf } from "../../util/files.ts";
import { isDecisionRecord } from "./decision_records.ts";

export type Kind = "decision records" | "mulch" | "memory bank" | "Serena" | "Cursor rules" | "notes";

/** A folder that is known by its name. */
export interface Place {
  folder: string;
  kind: Kind;
}

const FOLDERS: [Kind, RegExp][] = [
  ["mulch", /^(?:.*\/)?\.mulch\/expertise(?=\/[^/]+\.jsonl$)/],
  ["Serena", /^(?:.*\/)?\.serena\/memories(?=\/.+\.md$)/i],
  ["Cursor rules", /^(?:.*\/)?\.cursor\/rules(?=\/(?!threadmind\.mdc).+\.mdc$)/i],
  ["memory bank", /^(?:.*\/)?(?:\.?memory[-_]bank|cline_docs)(?=\/.+\.md$)/i],
  [
    "decision records",
    /^(?:.*\/)?(?:adrs?|(?:architectur(?:e|al)[-_])?decisions?(?:[-_](?:records|log))?)(?=\/.+\.(?:md|rst|adoc|asciidoc)$)/i,
  ],
];
const TEST_DATA = /(?:^|\/)(?:_*(?:[\w-]+[-_])?(?:tests?|fixtures?)_*|test[-_]?\w*data|__\w+__|e2e)(?:\/|$)/i;

export function placeOf(file: string): Place | undefined {
  const [kind, pattern] = FOLDERS.find(([, pattern]) => pattern.test(file)) ?? [];
  return kind && { kind, folder: pattern!.exec(file)![0] };
}

/** The names of the folders that may say how a file stands: those within its place, and the one around that. */
export function foldersOf(file: string): string[] {
  const folder = placeOf(file)?.folder;
  const names = dirname(file).split("/");
  return names.slice(folder ? Math.max(0, folder.split("/").length - 2) : -1);
}

/** `adr/tests/` has records about tests, and `tests/adr/` has a test's records. */
export function isTestData(file: string): boolean {
  return TEST_DATA.test(placeOf(file)?.folder ?? dirname(file));
}

export function kindByContent(path: string, text: string, isNamed: boolean): Kind | undefined {
  if (/\.jsonl$/i.test(path)) return isNamed || /^\{.*"recorded_at"/.test(text) ? "mulch" : undefined;
  if (/\.mdc$/i.test(path)) return "Cursor rules";
  // An agent's own memory folder has this index, or front matter that gives each note a type.
  if (statOf(join(dirname(path), "MEMORY.md")) || /^\s*type: (?:user|feedback|project|reference)\s*$/m.test(text)) {
    return "notes";
  }
  if (isDecisionRecord(text)) return "decision records";
  if (/^---\r?\nname:/.test(text)) return "notes";
  return isNamed ? "notes" : undefined;
}
