/** Who an operation is for, as far as the way in can tell. */
export interface Caller {
  /** The conversation. A terminal has none. */
  session?: string;
  /** Set inside a subagent. */
  agent?: string;
  /** The process that the conversation runs in. */
  host?: number;
  /** The conversation's current directory. */
  cwd?: string;
  /** Where to look for a store after `cwd`, or without it. */
  homes: readonly string[];
}

export function directoriesOf({ cwd, homes }: Caller): string[] {
  return cwd ? [cwd, ...homes] : [...homes];
}
