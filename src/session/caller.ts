import type { Store } from "../store/locate.ts";
import type { Clock } from "../util/time.ts";
import type { HostTraits } from "./host_traits.ts";
import type { Answer } from "./meter.ts";
import type { Options } from "./options.ts";

/** Who an operation is for, as far as the way in can tell. */
export interface Caller {
  host: HostTraits;
  /** Finds the host of another conversation, to read its transcript. */
  hostNamed(name: string): HostTraits | undefined;
  clock: Clock;
  /** The conversation. A terminal has none. */
  session?: string;
  /** Whether hooks report on the conversation. If not, it is a script or a plain MCP client. */
  isHooked?: boolean;
  /** Whether a hook is the plugin's, not one that the user declared. Both may be installed. */
  isPlugin?: boolean;
  /** Whether a person is there, and whether that is only a guess, which doesn't override what is known. */
  attendance?: { isAttended: boolean; isGuess?: boolean };
  /** The model may not get what this hook says, or not keep it, so it is owed again at the next prompt. */
  mayLoseContext?: boolean;
  /** The user typed this themselves. */
  isUser?: boolean;
  /** Set inside a subagent. */
  subagent?: string;
  /** The process that the conversation runs in. */
  pid?: number;
  /** The conversation's current directory. */
  cwd?: string;
  /** Where to look for a store after `cwd`, or without it. */
  homes: readonly string[];
  /** A store that it names, so that none is looked for. */
  store?: Store;
  /** The id of the tool call being served. */
  call?: string;
  transcript?: string;
  /** For a host that has no transcript to read, and says this with every hook instead. */
  latestAnswer?: Answer;
  /** The options in force, where the way in knows them all. */
  options?: Options;
  /** Otherwise, what to go by until a hook has recorded them. */
  defaults?: () => Options;
}

export function directoriesOf({ cwd, homes }: Pick<Caller, "cwd" | "homes">): string[] {
  return cwd ? [cwd, ...homes] : [...homes];
}

/** A subagent's work is its parent's, but its directory is not. */
export function parentOf(caller: Caller): Caller {
  if (!caller.subagent) return caller;
  const homes = caller.cwd ? [...caller.homes, caller.cwd] : caller.homes;
  return { ...caller, subagent: undefined, latestAnswer: undefined, cwd: undefined, homes };
}
