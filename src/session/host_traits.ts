import type { Budget } from "../util/budget.ts";
import type { TranscriptReader } from "./meter.ts";

/** What is known of the window that compaction really uses, in tokens; 0 is unknown. */
export interface WindowReport {
  /** Where the host says that it will compact. */
  compactsAt: number;
  /** Worked out from a percentage that the host gave. */
  inferred: number;
  model: number;
  /** The largest that the conversation has been. */
  peak: number;
}

/** What the core may ask of an agent program. That is all that a hook loads of the other agents, whose work it may hand on. */
export interface HostTraits {
  /** As `--host` and the records have it. */
  name: string;
  /** As people call it. */
  title: string;
  /** The most context that one hook can carry. */
  budget: Budget;
  /** Whether it silently cuts what is over that. */
  cutsContext?: boolean;
  /** The window that percentages are of, in tokens. `configured` is the user's option, or 0. */
  window(report: WindowReport, configured: number): number;
  transcript?: TranscriptReader;
  /** Whether its process holds many conversations. Otherwise that runs one, and links the sides of a clear. */
  holdsMany?: boolean;
  /** For a host whose terminals share one process, which says late or never what each of them does. */
  shared?: SharedProcess;
  /** It doesn't give the model our server's instructions, so a start must say when to save. */
  dropsInstructions?: boolean;
  /** Whether a hook can safely have it ask the user about a call. */
  asksUser?: boolean;
  /** What the user types to run one of our commands. */
  commandName(command: string): string;
}

/** A conversation as its host knows it. */
export interface Hosted {
  id: string;
  transcript: string;
}

export interface SharedProcess {
  /** Whether the host still holds a conversation, whatever it has reported. A terminal may or may not show it. */
  isLoaded(conversation: Hosted): boolean;
  /** Of these, the latest first, the one whose terminal a new conversation has taken. Undefined if that is unknown. */
  clearedAmong(candidates: readonly string[], fresh: Hosted): Promise<string | undefined>;
}
