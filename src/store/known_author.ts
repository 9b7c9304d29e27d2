// Working out who the user is takes git and a wait, so a hook goes by who last wrote in this clone.
import { variable } from "../util/environment.ts";
import { readLocal } from "./local.ts";
import type { Records } from "./records.ts";

const AUTHOR = "author";

/** "" if nothing has been saved here. */
export function knownAuthor({ store }: Records): string {
  return variable("THREADMIND_AUTHOR") ?? readLocal(store, AUTHOR) ?? "";
}

export function noteAuthor(records: Records, author: string): void {
  if (readLocal(records.store, AUTHOR) !== author) records.replace(AUTHOR, author);
}
