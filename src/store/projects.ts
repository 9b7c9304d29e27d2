import { fileStem, idFrom, isId } from "../model/ids.ts";
import { type Project, ROOT } from "../model/thread.ts";
import { Damage, Problem } from "../util/problem.ts";
import { listStored, readStoredJson, writeStoredJson } from "./files.ts";
import { type MemoryFolder, shownPath, type Store } from "./locate.ts";

const FORMAT_VERSION = 1;

export function projectPath(store: MemoryFolder, id: string): string {
  return `${store.dir}/projects/${fileStem(id)}.json`;
}

export function threadsFolder(store: MemoryFolder, project: string): string {
  return `${store.dir}/threads/${fileStem(project)}`;
}

export function projectIds(store: Store): string[] {
  return listStored(store, `${store.dir}/projects`).filter(({ name }) => name.endsWith(".json"))
    .map(({ name }) => name.slice(0, -".json".length)).filter((stem) => !stem || isId(stem)).map(idFrom).sort();
}

/** A damaged project file gives a stand-in, so that its threads can still be read. A newer format is refused. */
export function readProject(store: Store, id: string): Project {
  const file = shownPath(store, projectPath(store, id));
  try {
    const json = readStoredJson(store, projectPath(store, id)) ?? {};
    const valueOf = (key: string): unknown =>
      Object.entries(json).find(([name]) => name.toLowerCase() === key.toLowerCase())?.[1];
    const field = (key: string): string => {
      const value = valueOf(key) ?? "";
      if (typeof value === "object") throw new Damage(file, 1, `has a ${key} that is not text`);
      return String(value).trim();
    };
    const version = Number(field("formatVersion") || 1);
    if (Number.isNaN(version)) throw new Damage(file, 1, "has a formatVersion that is not a number");
    if (version > FORMAT_VERSION) {
      throw new Problem(`${file} has format ${version}; this ThreadMind reads format 1.`, "Upgrade ThreadMind.");
    }
    const mode = field("mode").toLowerCase() || "solo";
    if (mode !== "solo" && mode !== "team") throw new Damage(file, 1, "has a mode other than solo or team");
    const folder = field("folder").replaceAll("\\", "/").replace(/^\.?\/|\/$/g, "");
    const includes = [valueOf("includes") ?? []].flat();
    if (includes.some((each) => typeof each !== "string")) throw new Damage(file, 1, "has includes that are not text");
    return {
      id,
      includes: (includes as string[]).map((each) => each.trim()).filter(Boolean),
      title: field("title") || id,
      systemContext: field("systemContext"),
      mode,
      folder: folder || undefined,
    };
  } catch (error) {
    if (error instanceof Damage) return { id, title: id, systemContext: "", mode: "solo", damage: error };
    throw error;
  }
}

/** Changes some keys of a project's file, and keeps the rest. */
export function updateProject(store: Store, id: string, changes: Record<string, unknown>): void {
  const json = readStoredJson(store, projectPath(store, id)) ?? {};
  const others = Object.entries(json).filter(([name]) => name in changes || !(name.toLowerCase() in changes));
  writeStoredJson(store, projectPath(store, id), { ...Object.fromEntries(others), ...changes });
}

export function writeProject(store: Store, { id, title, systemContext, mode, folder }: Project): void {
  const json = { id, title, systemContext, mode, folder, rootThreadId: ROOT, formatVersion: FORMAT_VERSION };
  writeStoredJson(store, projectPath(store, id), json);
}
