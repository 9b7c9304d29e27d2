import type { Gauge } from "./meter.ts";
import type { Options } from "./options.ts";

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
  /** The id of the tool call being served. */
  call?: string;
  transcript?: string;
  gauge?: Gauge;
  /** The options in force, where the way in knows them all. */
  options?: Options;
  /** Otherwise, what to go by until a hook has recorded them. */
  defaults?: Options;
}

export function directoriesOf({ cwd, homes }: Caller): string[] {
  return cwd ? [cwd, ...homes] : [...homes];
}
