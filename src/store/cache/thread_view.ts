import type { Thread } from "../../model/thread.ts";
import { digest } from "../../util/text.ts";
import { VERSION } from "../../util/version.ts";
import { localPath, readLocal } from "../local.ts";
import { parseThread, renderThread } from "../thread_file.ts";
import type { Threads } from "../threads.ts";
import { remembered } from "./remembered.ts";

const WORTH_CACHING = 10;

/** A thread with its notes applied: once, instead of in every hook. `stamp` is that of its file and its notes. */
export function cachedView(
  threads: Threads,
  id: string,
  stamp: string,
  apply: () => Thread | undefined,
): Thread | undefined {
  const { store, notes, records, damage } = threads;
  if (!notes.files(id).length) return apply();
  const name = `cache/thread-${digest(threads.pathOf(id))}`;
  const isLarge = notes.files(id).length >= WORTH_CACHING;
  let view: Thread | undefined;
  const read = (): Thread | undefined => {
    const [head, text] = splitOnce((isLarge && readLocal(store, name)) || "");
    if (head === `${VERSION} ${stamp} ${text.length}`) return parseThread(id, text, name);
    view = apply();
    // Damage has to be met, and reported, every time.
    if (!view || damage.size || view.isDeleted) return undefined;
    if (isLarge && records.isWritable) {
      const written = renderThread(view);
      records.replace(name, `${VERSION} ${stamp} ${written.length}\n${written}`);
    }
    return view;
  };
  return remembered(localPath(store, name), stamp, read) ?? view;
}

function splitOnce(text: string): [string, string] {
  const at = text.indexOf("\n");
  return [text.slice(0, at), text.slice(at + 1)];
}
