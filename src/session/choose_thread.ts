import { idFrom } from "../memory/ids.ts";
import { ROOT, type Thread } from "../memory/thread.ts";
import type { Lookup } from "../memory/tree.ts";

export interface Clues {
  branch?: string;
  /** The most recent thread on this branch, and of all. */
  recentHere?: string;
  recent?: string;
  find: Lookup;
  oldestOpenOn: (branch: string) => Thread | undefined;
}

/** The thread for a conversation that is new, or whose branch has changed. */
export function chooseThread({ branch, recentHere, recent, find, oldestOpenOn }: Clues): string {
  const known = (id: string | undefined): Thread | undefined => id === undefined ? undefined : find(idFrom(id));
  const here = known(recentHere) ?? (branch ? oldestOpenOn(branch) : undefined);
  if (here) return here.id;
  const latest = known(recent);
  return latest && (!branch || !latest.branch || latest.branch === branch) ? latest.id : ROOT;
}
