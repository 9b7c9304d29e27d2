import { basename } from "pathe";
import type { PersonalAudience } from "../model/audience.ts";
import { freeId } from "../model/ids.ts";
import { newThread, ROOT, type Thread } from "../model/thread.ts";
import { Config } from "../store/config.ts";
import { readRaw, writeStored } from "../store/files.ts";
import type { Store } from "../store/locate.ts";
import { lock } from "../store/lock.ts";
import { PERSONAL_PROJECT, personalStore } from "../store/personal/folder.ts";
import {
  findRepository,
  knownRepositories,
  type KnownRepository,
  type Marks,
  marksOf,
} from "../store/personal/repositories.ts";
import { projectIds, readProject, updateProject, writeProject } from "../store/projects.ts";
import { writableRecords } from "../store/records.ts";
import { expireHourly } from "../store/retention.ts";
import { transaction } from "../store/transaction.ts";
import { refusalFor } from "../util/problem.ts";
import { isoTime } from "../util/time.ts";
import { PATIENCE_MS } from "./access.ts";
import { Workspace } from "./workspace.ts";
import { Writer } from "./writer.ts";

/** Changes the user's own store, during a write to a project. Its lock is taken only if it is used, and always second. */
export class PersonalWriter {
  #writer?: Writer;
  #release?: () => void;

  constructor(readonly beside: Writer) {}

  get writer(): Writer {
    this.#writer ??= this.#open();
    return this.#writer;
  }

  /** The thread for an audience, which is started if it isn't there. */
  threadFor(audience: PersonalAudience): Thread {
    const { writer } = this;
    const { threads } = writer.workspace;
    const id = audience === "me" ? this.repository().thread : ROOT;
    for (const each of new Set([ROOT, id])) {
      if (!threads.isTaken(each)) writer.putFile(newThread(each, { createdAt: isoTime(writer.now) }));
    }
    const { damage } = threads.find(id)!;
    if (damage) throw refusalFor(damage);
    return threads.find(id)!;
  }

  /** The entry for the repository that is being worked in, with its marks brought up to date and these changes made. */
  repository(changes: Partial<KnownRepository> = {}): KnownRepository {
    const { store } = this.writer.workspace;
    const marks = marksHere(this.beside.workspace);
    const all = knownRepositories(store);
    const known = findRepository(all, marks);
    const name = `in-${basename(marks.folders[0]!).toLowerCase().replace(/[^a-z0-9]+/g, "-")}`;
    const entry = {
      ...known,
      // A file that no entry claims is this repository's from before the list was lost.
      thread: known?.thread ?? freeId(name, (id) => all.some(({ thread }) => thread === id)),
      origin: marks.origin || (known?.origin ?? ""),
      folders: marks.folders,
      project: marks.project || (known?.project ?? ""),
      includes: known?.includes ?? [],
      ...changes,
    };
    if (JSON.stringify(entry) !== JSON.stringify(known)) {
      updateProject(store, PERSONAL_PROJECT, { repositories: [...all.filter((other) => other !== known), entry] });
    }
    return entry;
  }

  close(): void {
    this.#release?.();
  }

  #open(): Writer {
    const { author, now } = this.beside;
    const store = personalStore();
    Deno.mkdirSync(store.dir, { recursive: true, mode: 0o700 });
    this.#release = lock(store, PATIENCE_MS.write);
    prepare(store);
    const records = writableRecords(store);
    expireHourly(records, now);
    const project = readProject(store, PERSONAL_PROJECT);
    if (project.damage) throw refusalFor(project.damage);
    return new Writer(new Workspace(records, new Config(store, records), project, now), author, now);
  }
}

/** If the operation fails, both stores are as they were before the personal one is unlocked. */
export function withPersonalWriter<T>(beside: Writer, operation: (personal: PersonalWriter) => T): T {
  const personal = new PersonalWriter(beside);
  try {
    return transaction(() => operation(personal));
  } finally {
    personal.close();
  }
}

export function marksHere({ store, project, catalog }: Workspace): Marks {
  return marksOf(store, project.id, catalog.root.createdAt);
}

function prepare(store: Store): void {
  // People keep their configuration folders in git.
  const ignores = `${store.dir}/.gitignore`;
  if (readRaw(store, ignores) === undefined) writeStored(store, ignores, "*\n");
  if (projectIds(store).includes(PERSONAL_PROJECT)) return;
  writeProject(store, { id: PERSONAL_PROJECT, title: "Personal memory", systemContext: "", mode: "solo" });
}
