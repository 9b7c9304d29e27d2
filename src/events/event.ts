import type { Call } from "../checks/judge.ts";
import type { ShellCommand, Task } from "../session/journal/entries.ts";
import type { StartCause } from "../session/lifecycle.ts";

/** What happens in a conversation, in our own terms. A host turns its hooks into these. */
export type AgentEvent = Occurrence & {
  /** The host would discard context, which then stays owed. */
  takesNoContext?: boolean;
};

type Occurrence =
  | StartEvent
  | PromptEvent
  | BeforeToolEvent
  | ToolEvent
  | TurnEndEvent
  | { kind: "delegation"; call?: string; type: string; task: string }
  | SubagentStartEvent
  /** The user has taken back what was said from that time on. */
  | { kind: "rewind"; since: number }
  | { kind: "beforeCompact"; hasBrief: boolean }
  | { kind: "afterCompact"; summary: string }
  | { kind: "end"; reason?: string }
  | { kind: "ownToolCall"; call: string };

export interface StartEvent {
  kind: "start";
  cause: StartCause;
  /** Where a host limits each hook by itself, a second one carries what the first had no room for. */
  part?: number;
  /** The size of the history that a resumed or forked conversation begins with. */
  size?: number;
  /** For a compaction that was found afterwards, a place in the transcript before it. */
  offset?: number;
  /** The conversation that was cleared or forked, where its process doesn't tell. */
  predecessor?: string;
  /** When the user began it, where a start is reported only with the first prompt. */
  begunAt?: number;
  /** Whether it counts only if the conversation has had no start, since its first prompt may have brought one. */
  isOnlyFirst?: boolean;
  /** Whether the first prompt's hook can have run before it, and have given the memory for want of a start. */
  mayComeLate?: boolean;
}

export interface SubagentStartEvent {
  kind: "subagentStart";
  type: string;
  /** Where the host doesn't say it here, a delegation has. */
  task?: string;
}

export interface PromptEvent {
  kind: "prompt";
  turn?: string;
  /** What the user typed. Empty for a prompt that the host or a plugin made. */
  typed: string;
  /** The background tasks whose end it reports. */
  endedTasks: readonly string[];
  /** Where the first prompt's hook can overtake the start's: the start that has yet to be reported. */
  start?: StartEvent;
}

export interface BeforeToolEvent extends Call {
  kind: "beforeTool";
  call?: string;
}

export interface ToolEvent {
  kind: "toolUsed";
  call?: string;
  read?: readonly string[];
  edited?: readonly string[];
  /** The new text of an edit. That is used for recall, and never stored. */
  written?: string;
  command?: ShellCommand;
  /** What the user said meanwhile: answers to the agent's questions, and reasons for refusing a tool. */
  said?: readonly string[];
  /** What it left running in the background. */
  task?: Task;
}

export interface TurnEndEvent {
  kind: "turnEnd";
  turn?: string;
  /** The host says that a hook made this turn go on. */
  isContinuation: boolean;
  answer?: string;
  modelWindow?: number;
  /** The size at which the host will compact, in tokens. */
  compactsAt?: number;
  /** All that is running in the background, if the host says. */
  tasks?: readonly Task[];
}

/** What we have to say to an event. */
export interface Reply {
  /** For the model; it rides along with the turn. */
  context?: string;
  /** For the model; it makes the agent take another turn. */
  reminder?: string;
  /** For the user. */
  notice?: string;
  /** The whole answer to a prompt, which then goes to no model. */
  answer?: string;
  /** For the model; the call that is about to be made doesn't run. */
  refusal?: string;
  /** For the user, who decides whether that call runs. Only for a host that `asksUser`. */
  question?: string;
  /** Whether the summariser of a compaction should be given the brief. */
  needsBrief?: boolean;
}
