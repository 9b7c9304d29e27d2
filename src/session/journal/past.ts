/** Something worth keeping from a transcript, not yet masked. */
export interface PastText {
  kind: "prompt" | "said" | "summary";
  text: string;
  at: number;
}

/** What an agent notes of the checkout that a conversation began in. Either may be empty. */
export interface NotedCheckout {
  url: string;
  commit: string;
}

/** What one line of a transcript tells. */
export interface PastRow {
  /** The conversation's directory, from this line on. */
  cwd?: string;
  checkout?: NotedCheckout;
  /** The conversation that this one began as a copy of, where the copy has lost the times. */
  forkOf?: string;
  /** No one typed this conversation: it is a subagent's. */
  isDelegated?: boolean;
  texts?: PastText[];
}

/** An agent's transcripts of earlier conversations. */
export interface TranscriptArchive {
  transcripts(): { path: string; conversation: string }[];
  /** A reader for the lines of one transcript, in order. */
  reader(): (line: string) => PastRow | undefined;
}
