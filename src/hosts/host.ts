import type { AgentEvent, Reply } from "../events/event.ts";
import type { ConversationStatus, Usage } from "../features/status/status.ts";
import type { Caller } from "../session/caller.ts";
import type { HostTraits } from "../session/host_traits.ts";
import type { TranscriptArchive } from "../session/journal/past.ts";
import type { OptionName } from "../session/options.ts";
import type { Installer } from "./install/installer.ts";
import type { Payload } from "./payload.ts";

/** An agent program. All that is particular to one lies in its folder, behind this. */
export interface Host extends HostTraits {
  /** What the process's environment says of the caller. A server's environment differs from a command's. */
  surroundings(way: "command" | "server"): Surroundings;
  /** The caller as the payload names it, and no event for a hook that means nothing. Throws for an unknown hook. */
  decode(hook: string, payload: Payload, base: Caller): { caller: Caller; event?: AgentEvent };
  /** The conversation that a payload names, if any. */
  sessionOf(payload: Payload): string | undefined;
  /** What the hook prints. */
  encode(hook: string, payload: Payload, reply: Reply): string;
  statusLine?: StatusLine;
  /** It refuses a tool's call that doesn't fit the schema, which then never reaches us. */
  checksInput?: boolean;
  toolMeta?(tool: { alwaysLoad?: boolean; returnsContext?: boolean }): Record<string, unknown> | undefined;
  /** These are loaded on demand, so that a hook never pays for them. */
  history?(): Promise<TranscriptArchive>;
  server?(): Promise<ServerExtension>;
  installer(): Promise<Installer>;
}

export interface StatusLine {
  read(base: Caller, payload: Payload): { caller: Caller; usage: Usage };
  draw(status: ConversationStatus, columns: number, now: number): string;
}

export interface Surroundings {
  /** The host's process. */
  pid: number;
  /** The folder that the host was started in. */
  launchedIn?: string;
  isPlugin?: boolean;
  attendance?: Caller["attendance"];
  /** Whether this process was started from a shell of the agent's, rather than the user's. */
  isAgentShell?: boolean;
  /** An option as the host's own settings have it. */
  option?(name: OptionName): string | undefined;
  /** Whether the user chose that value, where the host may only have filled in the default. */
  isChosen?(name: OptionName, value: string): boolean;
}

/** What a host adds to plain MCP. */
export interface ServerExtension {
  /** The id that a hook announced a call by, and what is known of its caller even where hooks record nothing. */
  callOf(meta: Payload): Pick<Caller, "call" | "subagent" | "attendance">;
  /** The reply to a request from the host's own interface. Undefined for an event that is no such request. */
  answer?(event: string, payload: Payload, base: Caller): Promise<string | undefined>;
}
