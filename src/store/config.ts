import { join } from "pathe";
import { headCommit } from "../git/refs.ts";
import { excludeLocally, isTracked } from "../git/tracking.ts";
import { statOf } from "../util/files.ts";
import { isRecord } from "../util/json.ts";
import { Damage } from "../util/problem.ts";
import { replaceFile } from "../util/replace_file.ts";
import { digest, linesOf, shellWord } from "../util/text.ts";
import { cached } from "./cache.ts";
import { confined, readRaw, readStoredJson, writeStored } from "./files.ts";
import { shownPath, type Store } from "./locate.ts";
import { readOnlyRecords, type Records } from "./records.ts";
import { aboutToChange } from "./transaction.ts";

const MAX_MEASUREMENTS = 50;
const IGNORED = ["config.json", "local/", "*.tmp"];

/** Unchecked: other versions and people write these too. */
export type Measurement = Partial<
  Record<
    | "sessionId"
    | "projectId"
    | "startedAt"
    | "source"
    | "injectedTokens"
    | "endedAt"
    | "endReason"
    | "finalContextTokens",
    unknown
  >
>;

/** `config.json`: what one checkout remembers. Keys that aren't ours survive a write. */
export class Config {
  readonly #store: Store;
  readonly #records: Records;
  #content?: { json: Record<string, unknown>; damage?: Damage };

  constructor(store: Store, records: Records = readOnlyRecords(store)) {
    this.#records = records;
    this.#store = store;
  }

  get damage(): Damage | undefined {
    return this.#read().damage;
  }

  get #json(): Record<string, unknown> {
    return this.#read().json;
  }

  /** Most hooks never need it. */
  #read(): { json: Record<string, unknown>; damage?: Damage } {
    try {
      this.#content ??= { json: readStoredJson(this.#store, `${this.#store.dir}/config.json`) ?? {} };
    } catch (error) {
      if (!(error instanceof Damage)) throw error;
      const damage = new Damage(error.file, error.line, error.fault, "Fix it, or delete it: it holds no memory.");
      this.#content = { json: {}, damage };
    }
    return this.#content;
  }

  text(key: "activeProjectId" | "activeThreadId" | "author"): string | undefined {
    const value = this.#json[key];
    return typeof value === "string" ? value : undefined;
  }

  threadOn(project: string, branch: string): string | undefined {
    const thread = recordAt(recordAt(this.#json, "branchThreads"), project)[branch];
    return typeof thread === "string" ? thread : undefined;
  }

  /** The measurements of recent conversations, oldest first. */
  sessions(): Measurement[] {
    const { sessions } = this.#json;
    return Array.isArray(sessions) ? sessions.filter(isRecord) : [];
  }

  /** Adds to a conversation's measurement, or starts one. */
  measure(values: Measurement): void {
    const sessions = this.sessions();
    const earlier = sessions.find(({ sessionId }) => sessionId === values.sessionId);
    const defined = Object.entries(values).filter(([, value]) => value !== undefined);
    const others = sessions.filter((session) => session !== earlier);
    this.update({ sessions: [...others, { ...earlier, ...Object.fromEntries(defined) }].slice(-MAX_MEASUREMENTS) });
  }

  /** Notes the most recent thread on this branch and, unless it is only some folder's, of all. */
  remember(project: string, thread: string, branch: string | undefined, { isOfFolder = false } = {}): void {
    const all = recordAt(this.#json, "branchThreads");
    const isKept = branch || isOfFolder;
    if (!this.damage) aboutToChange(`${this.#store.dir}/config.json`);
    const branchThreads = isKept ? { ...all, [project]: { ...recordAt(all, project), [branch ?? ""]: thread } } : all;
    this.update(isOfFolder ? { branchThreads } : { activeProjectId: project, activeThreadId: thread, branchThreads });
  }

  /** Set if someone has committed the file. It is then neither ours to write, nor about this user. */
  get trackedFault(): Damage | undefined {
    const { repo, dir } = this.#store;
    const path = join(dir, "config.json");
    if (!repo || !statOf(path)) return undefined;
    // Git is asked once for each commit.
    const isUntracked = (): true | undefined => isTracked(repo, path) ? undefined : true;
    const isSound = cached(this.#records, `untracked-${digest(path)}`, headCommit(repo) ?? "", isUntracked);
    return isSound ? undefined : trackedConfigFault(this.#store);
  }

  /** Writes nothing over a damaged file, nor where git would see the change. The caller holds the lock. */
  update(values: Record<string, unknown>): void {
    const json = { ...this.#json, version: this.#json.version ?? 1, ...values };
    if (this.damage || JSON.stringify(json) === JSON.stringify(this.#json)) return;
    if (missingIgnores(this.#store).includes("config.json") || this.trackedFault) return;
    // The store's own .gitignore is not there on a branch from before the store.
    const { repo, dir } = this.#store;
    if (repo) excludeLocally(repo, [join(dir, "config.json")]);
    replaceFile(confined(this.#store, `${this.#store.dir}/config.json`), `${JSON.stringify(json, null, 2)}\n`);
    this.#content = { json };
  }
}

/** Adds to the store's .gitignore whatever it lacks, or with `only`, does so only if it lacks that. */
export function ensureIgnores(store: Store, only?: string): void {
  const missing = missingIgnores(store);
  if (!missing.length || (only && !missing.includes(only))) return;
  const path = `${store.dir}/.gitignore`;
  writeStored(store, path, `${[readRaw(store, path)?.trimEnd(), ...missing].filter(Boolean).join("\n")}\n`);
}

function missingIgnores(store: Store): string[] {
  const lines = linesOf(readRaw(store, `${store.dir}/.gitignore`) ?? "").map((line) => line.trim());
  return IGNORED.filter((pattern) => !lines.includes(pattern) && !lines.includes(`/${pattern}`));
}

function recordAt(record: Record<string, unknown>, key: string): Record<string, unknown> {
  const value = record[key];
  return isRecord(value) ? value : {};
}

export function trackedConfigFault(store: Store): Damage {
  const file = shownPath(store, `${store.dir}/config.json`);
  return new Damage(
    file,
    1,
    "is private to one checkout, but git tracks it",
    `Run \`git rm --cached ${shellWord(file)}\`, and commit.`,
  );
}
