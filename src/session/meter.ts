/** One answer of the main conversation, in tokens. */
export interface Answer {
  id: string;
  prompt: number;
  /** The prompt and the output. */
  size: number;
}

/**
 * Where growth is to be counted from, once the transcript shows it: the first answer's prompt after the start or after
 * a compaction; the answer that made a save; or, for history that isn't ours, the next answer measured.
 */
export interface Mark {
  kind: "" | "compaction" | "save" | "next" | "settled";
  /** How long the transcript was when the mark was set. */
  offset: number;
  /** The id of the saving tool call. */
  call: string;
}

export interface Meter {
  size: number;
  /** The id of the answer that `size` is of. */
  answer: string;
  mark: Mark;
}

/** The last answer (none straight after a compaction), and the transcript's length. */
export interface Reading {
  answer?: Answer;
  offset: number;
}

/** Reads a host's transcripts. */
export interface TranscriptReader {
  latest(transcript: string): Reading;
  /** The answer that the meter's mark points at. */
  marked(transcript: string, meter: Meter): Answer | undefined;
  wasCompactedAfter(transcript: string, offset: number): boolean;
  /** Waits, briefly, for a final answer with this text and another id than `not` to be written. */
  awaitAnswer(transcript: string, expected: { text?: string; not?: string }): Promise<void>;
  /** For a host whose hook doesn't say how a turn ended. */
  endOfTurn?(transcript: string): { answer?: string; modelWindow?: number };
  /** For a host that announces no change to the history. An `offset` of 0 asks only about a start's context. */
  changesAfter?(transcript: string, offset: number): HistoryChanges;
  /** The times whose prompts the user has taken back, by rewinding. */
  takenBack?(transcript: string, conversation: string): Period[];
  /** For a host whose subagents look like their parent: whether one is at work. */
  isDelegating?(transcript: string, conversation: string): boolean;
  /** For a host that may drop a start's context: whether the model's history has this text. */
  stillHas?(transcript: string, text: string): boolean;
  /** For a host that announces no compaction: whether one has come since the last prompt that could bring context. */
  wasCompactedSincePrompt?(transcript: string): boolean;
  /** Whether a rewind shows only once the next turn has begun, and so must be looked for as each ends. */
  showsRewindLate?: boolean;
}

export interface HistoryChanges {
  /** Of the last compaction. */
  summary?: string;
  /** Whether messages were taken out in some other way, and ours may be among them. */
  isCut?: boolean;
  /** What the user typed while the agent worked, which no hook reported. */
  said?: string[];
  /** How far the transcript has been read. */
  offset: number;
}

export interface Period {
  from: number;
  to: number;
}

export const NEW_METER: Meter = { size: 0, answer: "", mark: { kind: "", offset: 0, call: "" } };

/** Moves the meter on to the latest answer, and says how much the conversation grew. It never shrinks the count. */
export function advance(meter: Meter, latest: Answer, marked: () => Answer | undefined): [Meter, number] {
  if (latest.id === meter.answer && latest.size === meter.size) return [meter, 0];
  const { kind } = meter.mark;
  const found = kind === "settled" || kind === "next" ? undefined : marked();
  const moved = { ...meter, size: latest.size, answer: latest.id };
  // The transcript can lag behind a compaction, and show an answer from before it.
  if (kind === "compaction" && !found && meter.size && latest.size >= meter.size) {
    return [moved, latest.size - meter.size];
  }
  const from = kind === "settled" ? meter.size : kind === "save" ? found?.size ?? meter.size : (found ?? latest).prompt;
  return [{ ...moved, mark: { ...NEW_METER.mark, kind: "settled" } }, Math.max(0, latest.size - from)];
}

export function percentFull(tokens: number, window: number): number {
  return Math.min(100, Math.floor(100 * tokens / window));
}
