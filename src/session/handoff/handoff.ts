import type { Task } from "../journal/entries.ts";
import type { Spoken } from "../journal/words.ts";
import type { Trail } from "./trail.ts";

export interface Unsaved {
  /** Reads the journal. */
  trail(): Trail;
  /** When it was last worked on. */
  at: number;
  tasks: readonly Task[];
  edited: readonly string[];
  /** Whether it is the reader's own work, whose tasks are still running. */
  isOwn: boolean;
}

/** The unsaved work that a conversation should be told of. */
export interface Handoff {
  /** Oldest first. */
  works: Unsaved[];
  /** Those of its edited files that are committed, if git can say. */
  committed?: string[];
  /** What the user said there, and whether that is reason enough for a hand-off even if it has no rule. */
  words: Spoken[];
  hasSaved: boolean;
  /** The other agent programs that it comes from. */
  agents: string[];
  /** The conversations whose words a first prompt that carries on would get. */
  offered: string[];
  /** The items for the task of the last of them, which has those of any that it carried on. */
  taskItems: string;
  /** The conversations that it comes from. */
  writers: string[];
  /** Those that are listed here, but have nothing to hand over. */
  spent: string[];
}

export function noHandoff(): Handoff {
  return { works: [], words: [], hasSaved: false, agents: [], offered: [], taskItems: "", writers: [], spent: [] };
}
