import type { Thread } from "../../model/thread.ts";

const MOST = 32;

/** What a server has parsed already, by a name and the stamp of the files that it came from. The latest is last. */
const values = new Map<string, { stamp: string; value: Thread }>();

/** `read` gives undefined for what must not be remembered. */
export function remembered(name: string, stamp: string, read: () => Thread | undefined): Thread | undefined {
  const known = values.get(name);
  const value = known?.stamp === stamp ? known.value : read();
  values.delete(name);
  if (value) values.set(name, { stamp, value });
  if (values.size > MOST) values.delete(values.keys().next().value!);
  return value;
}

/** After a write of our own, which may be too quick for a stamp to show. */
export function forgetRemembered(path: string): void {
  values.delete(path);
}
