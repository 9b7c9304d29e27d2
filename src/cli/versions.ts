import type { Command, Option } from "commander";
import { inOwnMemory } from "../features/history/personal.ts";
import type { PersonalAudience } from "../model/audience.ts";
import type { Caller } from "../session/caller.ts";
import { audienceOption, terminalCaller } from "./terminal.ts";

export function ownMemoryOption(): Option {
  return audienceOption("of your own memory; then name no thread", ["me", "me-everywhere"]);
}

/** What `history` and `restore` are about. With `--for`, the only argument is the version. */
export function versionMeant(
  command: Command,
  thread: string | undefined,
  version: number | undefined,
): { caller: Caller; thread?: string; version?: number } {
  const audience = command.opts<{ for?: PersonalAudience }>().for;
  if (!audience) return { caller: terminalCaller(), thread, version };
  if (version !== undefined || (thread !== undefined && !/^[1-9]\d{0,8}$/.test(thread))) {
    command.error("error: with --for, give only a version's number");
  }
  return { ...inOwnMemory(terminalCaller(), audience), version: thread === undefined ? undefined : Number(thread) };
}
