import { basename, dirname, join, relative, resolve } from "pathe";
import { gitRecords } from "../../git/run.ts";
import { conflictLine } from "../../markdown/conflict.ts";
import { isInstructionFile } from "../projects/instruction_files.ts";
import { isDecisionRecord, readDecisionRecords } from "./decision_records.ts";
import { readMulch } from "./mulch.ts";
import { readMemoryBank, readNotes } from "./notes.ts";
import { type Extraction, leftOut, type SourceText } from "./extraction.ts";
import { entriesOf, statOf } from "../../util/files.ts";
import { canonical, isWithin } from "../../util/paths.ts";
import { explain, Problem } from "../../util/problem.ts";
import { compare, digest, excerpt } from "../../util/text.ts";

type Kind = "decision records" | "mulch" | "memory bank" | "Serena" | "notes";

/** A folder of the checkout that has something to import. */
export interface FoundSource {
  folder: string;
  kind: Kind;
  files: string[];
}

export interface FileExtraction extends Extraction {
  path: string;
}

interface Loaded extends SourceText {
  path: string;
  kind: Kind;
}

/** What the source of a file that is ignored or outside the checkout starts with. */
export const OUTSIDE = "outside:";
const FOLDERS: [Kind, RegExp][] = [
  ["mulch", /^(?:.*\/)?\.mulch\/expertise(?=\/[^/]+\.jsonl$)/],
  ["Serena", /^(?:.*\/)?\.serena\/memories(?=\/.+\.md$)/i],
  ["memory bank", /^(?:.*\/)?(?:\.?memory[-_]bank|cline_docs)(?=\/.+\.md$)/i],
  [
    "decision records",
    /^(?:.*\/)?(?:adrs?|(?:architectur(?:e|al)[-_])?decisions?(?:[-_](?:records|log))?)(?=\/.+\.md$)/i,
  ],
];
const NOT_OURS = /(?:^|\/)(?:\.git|\.threadmind|node_modules|vendor|third[-_]party|fixtures|testdata)(?:\/|$)/;
const MAX_BYTES = 8 * 1024 * 1024;

/** What git ignores is personal, and so is not found. */
export function findSources(top: string): FoundSource[] {
  const listed = gitRecords(top, "ls-files", "--cached", "--others", "--exclude-standard") ??
    filesBelow(top).map((path) => relative(top, path));
  const found = new Map<string, FoundSource>();
  for (const file of [...new Set(listed)].sort(compare)) {
    const place = placeOf(file);
    if (!place || NOT_OURS.test(file)) continue;
    if (!found.has(place.folder)) found.set(place.folder, { ...place, files: [] });
    found.get(place.folder)!.files.push(join(top, file));
  }
  return [...found.values()];
}

/** A path that the user named, links followed. */
export function namedPath(cwd: string, path: string): string {
  if (statOf(resolve(cwd, path))) return canonical(resolve(cwd, path));
  throw new Problem(`There is no "${excerpt(path, 200)}".`, "`threadmind import` lists what it can find.");
}

/** Reads what was named, and the files that were found. One that can't be read stops nothing else. */
export function readSources(top: string, named: readonly string[], found: readonly string[]): FileExtraction[] {
  const failures: FileExtraction[] = [];
  const loaded = new Map<string, Loaded>();
  const files = [...found, ...named.flatMap((path) => statOf(path)?.isDirectory ? filesBelow(path) : [path])];
  for (const path of new Set(files)) {
    try {
      const file = load(top, path, named);
      const twin = loaded.get(file.path);
      if (twin && path !== file.path) throw new Problem(`a link to ${twin.source}`);
      loaded.set(file.path, file);
    } catch (error) {
      failures.push({ ...leftOut(sourceOf(top, path), explain(error)), isDamaged: true, path });
    }
  }
  const wanted = [...loaded.values()];
  const all = [...wanted, ...neighboursOf(top, wanted, named)];
  const ofKind = (...kinds: Kind[]): Loaded[] => all.filter(({ kind }) => kinds.includes(kind));
  const extractions = [
    ...readDecisionRecords(ofKind("decision records")),
    ...readMulch(ofKind("mulch")),
    ...ofKind("memory bank").map(readMemoryBank),
    ...ofKind("Serena", "notes").map((file) => readNotes(file)),
  ];
  const pathOf = new Map(all.map(({ source, path }) => [source, path]));
  // A neighbour counts only if it is superseded, which the named record may be the one to say.
  const meant = extractions.map((extraction) => ({ ...extraction, path: pathOf.get(extraction.source)! }))
    .filter(({ path, omissions }) => loaded.has(path) || omissions[0]?.startsWith("superseded"));
  // Each teammate may have a file of their own under an ignored name.
  const inside = named.filter((path) => isWithin(top, path));
  const ignored = new Set(
    inside.length ? gitRecords(top, "ls-files", "--others", "--ignored", "--exclude-standard", "--", ...inside) : [],
  );
  return [...meant, ...failures]
    .map((file) => ignored.has(file.source) ? { ...file, source: personalSource(file.path) } : file)
    .sort((a, b) => compare(a.source, b.source));
}

function load(top: string, given: string, named: readonly string[]): Loaded {
  const path = canonical(given);
  if (![top, ...named].some((dir) => isWithin(dir, path))) {
    throw new Problem("a link that leads outside the repository");
  }
  const stat = statOf(path);
  if (!stat?.isFile) {
    throw new Problem(stat?.isDirectory ? "a link to a folder, which you can name" : "no file is there");
  }
  if (isInstructionFile(path)) throw new Problem("agents load it already");
  if (!/\.(?:md|markdown|jsonl)$/i.test(path)) throw new Problem("neither Markdown nor JSON Lines");
  if (stat.size > MAX_BYTES) throw new Problem("over 8 MB");
  const text = decoded(Deno.readFileSync(path));
  const isLines = /\.jsonl$/i.test(path);
  if (!isLines && conflictLine(text)) throw new Problem("it has a git conflict marker");
  const place = placeOf(isWithin(top, given) ? relative(top, given) : given.split("/").slice(-3).join("/"));
  const kind = place?.kind ?? kindByContent(path, text, named.includes(path));
  if (!kind) throw new Problem("not of a kind that we know; name the file to import it all the same");
  return { source: sourceOf(top, path), path, text, kind };
}

function kindByContent(path: string, text: string, isNamed: boolean): Kind | undefined {
  if (/\.jsonl$/i.test(path)) return isNamed || /^\{.*"recorded_at"/.test(text) ? "mulch" : undefined;
  // An agent's own memory folder has this index, or front matter that gives each note a type.
  if (statOf(join(dirname(path), "MEMORY.md")) || /^\s*type: (?:user|feedback|project|reference)\s*$/m.test(text)) {
    return "notes";
  }
  if (isDecisionRecord(text)) return "decision records";
  if (/^---\r?\nname:/.test(text)) return "notes";
  return isNamed ? "notes" : undefined;
}

/** The files beside these that may supersede what they say. */
function neighboursOf(top: string, files: readonly Loaded[], named: readonly string[]): Loaded[] {
  const known = new Set(files.map(({ path }) => path));
  const single = files.filter(({ kind, path }) => named.includes(path) && ["mulch", "decision records"].includes(kind));
  const folders = [...new Set(single.map(({ path }) => dirname(path)))];
  const beside = folders.flatMap((dir) =>
    entriesOf(dir).filter(({ isFile }) => isFile).map(({ name }) => join(dir, name))
  );
  return beside.filter((path) => !known.has(path)).flatMap((path) => {
    try {
      return [load(top, path, folders)];
    } catch {
      // It was not asked for.
      return [];
    }
  });
}

function decoded(bytes: Uint8Array): string {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    if (!text.includes("\0")) return text;
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  }
  throw new Problem("not UTF-8 text; save it as that");
}

function placeOf(file: string): Omit<FoundSource, "files"> | undefined {
  const [kind, pattern] = FOLDERS.find(([, pattern]) => pattern.test(file)) ?? [];
  return kind && { kind, folder: pattern!.exec(file)![0] };
}

function sourceOf(top: string, path: string): string {
  return isWithin(top, path) ? relative(top, path) : personalSource(path);
}

/** Its folder is known by a digest, since that path is no one else's business. */
function personalSource(path: string): string {
  return `${OUTSIDE}${digest(dirname(path))}/${basename(path)}`;
}

/** Links are listed and not followed. They come last, after whatever they may lead to. */
function filesBelow(dir: string): string[] {
  let entries: Deno.DirEntry[];
  try {
    entries = entriesOf(dir).filter(({ name }) => !NOT_OURS.test(name) && !/^\.(?:git\w+|DS_Store)$/.test(name));
  } catch (error) {
    if (error instanceof Deno.errors.PermissionDenied) return [dir];
    throw error;
  }
  return entries.sort((a, b) => Number(a.isSymlink) - Number(b.isSymlink) || compare(a.name, b.name))
    .flatMap(({ name, isDirectory }) => isDirectory ? filesBelow(join(dir, name)) : [join(dir, name)]);
}
