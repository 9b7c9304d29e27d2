import type { Options } from "./options.ts";

export const NO_REMINDERS = {
  /** The host's id for the current turn, if it gives one. */
  turn: "",
  /** Whether the host tells us of each prompt. */
  seesPrompts: false,
  remindedThisTurn: false,
  /** The window for which the last reminder has been given, since the last compaction. */
  lastCallWindow: 0,
};

export type Reminders = typeof NO_REMINDERS;

export interface AtStop {
  turn?: string;
  /** The host says that a hook made this turn go on. Believed only when nothing else tells turns apart. */
  isContinuation: boolean;
  isOpen: boolean;
  unsaved: number;
  hasEdits: boolean;
  /** How much was unsaved at the previous reminder. */
  remindedAt: number;
  size: number;
  window: number;
}

/** Less than this is only the reply that follows a save. */
const WORTH_A_LAST_CALL = 2_000;

export function afterPrompt(state: Reminders, turn = ""): Reminders {
  return turn && turn === state.turn ? state : { ...state, turn, seesPrompts: true, remindedThisTurn: false };
}

export function afterCompaction(state: Reminders): Reminders {
  return { ...state, lastCallWindow: 0 };
}

/** Whether to remind at this Stop. Each reminder uses up the growth or the window that earned it, so none can repeat. */
export function atStop(state: Reminders, stop: AtStop, options: Options): [Reminders, "interval" | "last" | undefined] {
  const isNewTurn = stop.turn && state.turn ? stop.turn !== state.turn : !state.seesPrompts && !stop.isContinuation;
  const next = { ...state, turn: stop.turn ?? state.turn, remindedThisTurn: state.remindedThisTurn && !isNewTurn };
  if (next.remindedThisTurn || options.reminders === "off" || !stop.isOpen) return [next, undefined];

  // A better estimate of the same window is not a new window; a step up is.
  const isLast = 100 * stop.size >= options.context_threshold * stop.window &&
    stop.window > 1.5 * state.lastCallWindow && (stop.unsaved >= WORTH_A_LAST_CALL || stop.hasEdits);
  if (isLast) return [{ ...next, remindedThisTurn: true, lastCallWindow: stop.window }, "last"];
  const isDue = stop.unsaved - stop.remindedAt >= options.reminder_tokens;
  return isDue ? [{ ...next, remindedThisTurn: true }, "interval"] : [next, undefined];
}
