import { removeIfPresent } from "../util/files.ts";
import { logFailure } from "./failures.ts";
import { appendLocal, localPath, writeLocal, writeRecord } from "./local.ts";
import type { Store } from "./locate.ts";

/**
 * The way to change private records. Each write says whether it happened: one that fails, as on a full disk, is logged
 * and must not stop the operation that it is a side effect of.
 */
export interface Records {
  readonly store: Store;
  readonly isWritable: boolean;
  /** Caches need no lock. */
  readonly keepsCaches: boolean;
  write(name: string, record: object): boolean;
  replace(name: string, text: string): boolean;
  append(name: string, text: string): boolean;
  remove(name: string): boolean;
}

/** For whoever holds the lock. */
export function writableRecords(store: Store): Records {
  const attempt = (name: string, write: () => void): boolean => {
    try {
      write();
      return true;
    } catch (error) {
      logFailure(store, `writing ${name}`, error);
      return false;
    }
  };
  return {
    store,
    isWritable: true,
    keepsCaches: true,
    write: (name, record) => attempt(name, () => writeRecord(store, name, record)),
    replace: (name, text) => attempt(name, () => writeLocal(store, name, text)),
    append: (name, text) => attempt(name, () => appendLocal(store, name, text)),
    remove: (name) => attempt(name, () => removeIfPresent(localPath(store, name))),
  };
}

export function readOnlyRecords(store: Store): Records {
  const skip = (): boolean => false;
  return { store, isWritable: false, keepsCaches: false, write: skip, replace: skip, append: skip, remove: skip };
}

/** For a reader without the lock. */
export function cacheOnlyRecords(store: Store): Records {
  return { ...readOnlyRecords(store), keepsCaches: true };
}
