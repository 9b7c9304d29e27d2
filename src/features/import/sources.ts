import { basename, dirname, join, relative, resolve } from "pathe";
import { gitRecords } from "../../git/run.ts";
import { conflictLine } from "../../markdown/conflict.ts";
import { isInstructionFile } from "../projects/instruction_files.ts";
import { markdownOfAsciiDoc } from "./ascii_doc.ts";
import { isDecisionLog } from "./decision_logs.ts";
import { readDecisionRecords } from "./decision_records.ts";
import { foldersOf, isTestData, type Kind, kindByContent, type Place, placeOf } from "./file_kinds.ts";
import { readMulch } from "./mulch.ts";
import { readMemoryBank, readNotes } from "./notes.ts";
import { markdownOfRst } from "./restructured_text.ts";
import { type Extraction, leftOut, type SourceText } from "./extraction.ts";
import { entriesOf, statOf, textOf } from "../../util/files.ts";
import { canonical, isWithin } from "../../util/paths.ts";
import { explain, Problem } from "../../util/problem.ts";
import { compare, digest, excerpt } from "../../util/text.ts";

/** A folder of the checkout that has something to import. */
export interface FoundSource extends Place {
  files: string[];
  isTestData: boolean;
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
const NOT_OURS = /(?:^|\/)(?:\.git|\.threadmind|node_modules|vendor|third[-_]party|fixtures|testdata)(?:\/|$)/;
const MAX_BYTES = 8 * 1024 * 1024;

/** The folders that an import with no path brings in. */
export function findSources(top: string): FoundSource[] {
  return knownFolders(top).filter(({ isTestData }) => !isTestData);
}

/** What git ignores is personal, and so is not found. */
export function knownFolders(top: string): FoundSource[] {
  const listed = gitRecords(top, "ls-files", "--cached", "--others", "--exclude-standard") ??
    filesBelow(top).map((path) => relative(top, path));
  const found = new Map<string, FoundSource>();
  for (const file of [...new Set(listed)].sort(compare)) {
    const place = placeOf(file);
    if (!place || NOT_OURS.test(file)) continue;
    if (!found.has(place.folder)) found.set(place.folder, { ...place, files: [], isTestData: isTestData(file) });
    found.get(place.folder)!.files.push(join(top, file));
  }
  return [...found.values()];
}

/** A path that the user named, links followed. */
export function namedPath(cwd: string, path: string): string {
  if (statOf(resolve(cwd, path))) return canonical(resolve(cwd, path));
  throw new Problem(`There is no "${excerpt(path, 200)}".`, "`threadmind import` lists what it can find.");
}

export function filesAt(path: string): string[] {
  return statOf(path)?.isDirectory ? filesBelow(path) : [path];
}

/** Reads these files, of which `named` are the paths that the user gave. One that can't be read stops nothing else. */
export function readSources(top: string, named: readonly string[], files: readonly string[]): FileExtraction[] {
  const failures: FileExtraction[] = [];
  const loaded = new Map<string, Loaded>();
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
    ...readMulch(ofKind("mulch").map((file) => ({ ...file, settings: mulchSettingsFor(file.path) }))),
    ...ofKind("memory bank").map(readMemoryBank),
    ...ofKind("Serena", "Cursor rules", "notes").map((file) => readNotes(file)),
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
  if (isInstructionFile(path) || basename(path) === "threadmind.mdc") throw new Problem("agents load it already");
  if (!/\.(?:mdc?|markdown|rst|adoc|asciidoc|jsonl)$/i.test(path)) throw new Problem("not in a format that we read");
  if (stat.size > MAX_BYTES) throw new Problem("over 8 MB");
  const written = decoded(Deno.readFileSync(path));
  const isLines = /\.jsonl$/i.test(path);
  if (!isLines && conflictLine(written)) throw new Problem("it has a git conflict marker");
  const text = asMarkdown(path, written);
  const shortPath = isWithin(top, given) ? relative(top, given) : given.split("/").slice(-3).join("/");
  const file = { source: sourceOf(top, path), path, text, folders: foldersOf(shortPath) };
  const kind = placeOf(shortPath)?.kind ?? kindByContent(path, text, named.includes(path));
  if (!kind) throw new Problem("not of a kind that we know; name the file to import it all the same");
  return { ...file, kind: kind === "decision records" && isDecisionLog(file) ? "notes" : kind };
}

function asMarkdown(path: string, text: string): string {
  if (/\.rst$/i.test(path)) return markdownOfRst(text);
  return /\.(?:adoc|asciidoc)$/i.test(path) ? markdownOfAsciiDoc(text) : text;
}

function mulchSettingsFor(path: string): string | undefined {
  const settings = join(dirname(path), "..", "mulch.config.yaml");
  return statOf(settings)?.isFile ? textOf(settings) : undefined;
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
