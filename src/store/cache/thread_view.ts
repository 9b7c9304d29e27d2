import type { Thread } from "../../memory/thread.ts";
import { isRecord, parseJson } from "../../util/json.ts";
import { digest } from "../../util/text.ts";
import { VERSION } from "../../util/version.ts";
import { readRaw } from "../files.ts";
import { readLocal } from "../local.ts";
import type { Threads } from "../threads.ts";

const WORTH_CACHING = 25;

/**
 * A thread with many notes, applied once instead of in every hook. The files are still read, which is the cheap part,
 * and the cache holds their very text, so it can't give an answer that they wouldn't.
 */
export function cachedView(threads: Threads, id: string, apply: () => Thread | undefined): Thread | undefined {
  const { store, notes, project, damage } = threads;
  const files = notes.files(id);
  if (files.length < WORTH_CACHING) return apply();
  const texts = threads.guarded(() => [
    `${VERSION} ${project.mode} ${readRaw(store, threads.pathOf(id))}`,
    ...files.map(({ id, path, isFile }) => `${id} ${readRaw(store, path, isFile)}`),
  ]);
  const [name, sources] = [`cache/thread-${digest(threads.pathOf(id))}`, `${texts?.join("\0")}\0\0`];
  const cached = texts && readLocal(store, name);
  const known = cached?.startsWith(sources) ? parseJson(cached.slice(sources.length)) : undefined;
  if (isRecord(known)) return known as unknown as Thread;
  const view = apply();
  // Damage has to be met, and reported, every time.
  if (view && !damage.size) threads.records.replace(name, sources + JSON.stringify(view));
  return view;
}
