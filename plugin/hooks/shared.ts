// What the mod and the executable must agree on. The mod can import nothing from outside the plugin, so it is here.

/** Claude Code compacts this far short of its window. */
export const COMPACTION_MARGIN = 33_000;

/** The server answers some of these with no model request. */
export const OUR_COMMAND = /^\s*(?:tm|\/thread-mind):\w/i;

/** The prompts that the buttons send. The journal must not take them for the user's. */
export const SAVE_FIRST = {
  compact: "The context is about to be compacted. Save any new decision, rule of the user's, dead end or next step " +
    "with ThreadMind's memory_save, then end your turn.",
  clear: "The context is about to be cleared. Save the next step, and any new decision, rule of the user's or dead " +
    "end, with ThreadMind's memory_save, then end your turn.",
};

/** An older plugin's prompts name another tool. */
export function isSaveFirst(text: string): boolean {
  return Object.values(SAVE_FIRST).some((prompt) => text.includes(prompt.split("memory_save")[0]!));
}

export const WINDOW_STEPS = [200_000, 400_000, 1_000_000];

/** What is known of the window that compaction really uses, in tokens; 0 is unknown. */
export interface WindowFacts {
  /** Where the host will compact, from the mod. */
  compactsAt?: number;
  /** Worked out from the status line's input. */
  inferred?: number;
  model: number;
  /** The largest that the conversation has been. */
  peak: number;
}

/** A 1M model compacts within 400k by default, so a threshold on the model's own window would never be reached. */
export function windowOf({ compactsAt, inferred, model, peak }: WindowFacts, configured = 0): number {
  const known = configured || (compactsAt && compactsAt + COMPACTION_MARGIN) || inferred;
  if (known) return known;
  const guess = Math.min(model || WINDOW_STEPS[0]!, WINDOW_STEPS[1]!);
  return peak <= guess ? guess : WINDOW_STEPS.find((step) => step >= peak) ?? WINDOW_STEPS.at(-1)!;
}

export function percentOf(tokens: number, window: number): number {
  return Math.min(100, Math.floor(100 * tokens / window));
}

/** The executable's reply to each of the mod's requests. Where there is no project, it gives none. */
export interface Replies {
  "mod-status": {
    line: string;
    /** Whether `threadmind status-line` has run for this conversation. */
    isDrawnByCommand: boolean;
    hasNotableWork: boolean;
    /** How many times this conversation has saved. */
    saves: number;
  };
  "mod-tree": {
    title: string;
    rows: { id: string; prefix: string; label: string; isActive: boolean; isOpen: boolean }[];
    /** The label of the row that stands for closed and landed threads, if there are any. */
    fold?: string;
    /** One page of the active thread's. An earlier executable sends none. */
    items?: { heading: string; lines: { text: string; isGiven: boolean; id?: string }[]; next?: string };
    /** Lines to show under the tree. */
    remarks: string[];
  };
  /** This one is given in any folder. An earlier executable gives none. */
  "mod-options": { compact_threshold: number; context_window: number };
  "mod-item": { text: string; isRetractable: boolean };
  "mod-switch": { message: string };
  "mod-instant": { answer: string };
}
