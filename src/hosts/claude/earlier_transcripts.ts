import { join } from "pathe";
import { isSaveFirst } from "../../../plugin/hooks/shared.ts";
import { isReminder } from "../../context/guidance.ts";
import type { PastRow, PastText, TranscriptArchive } from "../../session/journal/past.ts";
import { entriesOf } from "../../util/files.ts";
import { conform, isRecord, parseJson } from "../../util/json.ts";
import { Payload } from "../payload.ts";
import { configDir } from "./install/installation.ts";
import { answersIn, refusalsIn } from "./said.ts";

export const CLAUDE_HISTORY: TranscriptArchive = { transcripts, reader };

const ROW = {
  type: "",
  cwd: "",
  timestamp: "",
  isSidechain: false,
  isMeta: false,
  isCompactSummary: false,
  origin: { kind: "human" },
  message: {} as Record<string, unknown>,
  attachment: { type: "", commandMode: "prompt", isMeta: false, origin: { kind: "human" } },
};
const BLOCKS = [{ type: "", text: "", id: "", tool_use_id: "", name: "", is_error: false }];
type Block = typeof BLOCKS[0] & { input?: unknown; content?: unknown };

/** What Claude Code writes in the user's name. Older versions mark it in no other way. */
const HOSTS_OWN = new RegExp(
  "^(?:<(?:command-(?:name|message|args)|local-command-\\w+|bash-(?:input|stdout|stderr)|task-notification|" +
    "teammate-message|user-prompt-submit-hook)[ >]|\\[Request interrupted by user|\\w+ hook feedback:|" +
    "Caveat: The messages below)",
);
const INJECTED = /<(system-reminder|ide_opened_file|ide_selection|ide_diagnostics)>[^]*?<\/\1>/g;
const SUMMARY_FOREWORD =
  /^This session is being continued.*\n+(?:<system-reminder>[^]*?<\/system-reminder>\n+)*(?:Analysis:[^]*?\n(?=Summary:))?(?:Summary:\n)?/;
const SUMMARY_AFTERWORD =
  /\n+(?:If you need specific details from before|Recent messages are preserved|(?:Please c|C)ontinue the conversation from)[^]*$/;
const RECENT_CALLS = 20;
const LONGEST_CALL = 256 * 1024;

/** A folder's name loses some of its path's characters, so it can't tell whose it is. Subagents' files lie deeper. */
function transcripts(): { path: string; conversation: string }[] {
  const projects = join(configDir(), "projects");
  return entriesOf(projects).flatMap((folder) =>
    entriesOf(join(projects, folder.name)).filter(({ name }) => name.endsWith(".jsonl"))
      .map(({ name }) => ({ path: join(projects, folder.name, name), conversation: name.replace(/\.jsonl$/, "") }))
  );
}

function reader(): (line: string) => PastRow | undefined {
  // A refusal names its call only by id. These lines are parsed only if one comes.
  const calls: string[] = [];
  return (line) => {
    if (line.length < LONGEST_CALL && line.includes('"type":"tool_use"')) calls.push(line);
    if (calls.length > RECENT_CALLS) calls.shift();
    if (!/"type": ?"(?:user|queued_command)"/.test(line)) return undefined;
    // Tools' results are most of a transcript, and few have anything of the user's.
    if (line.includes('"type":"tool_result"') && !/the user said:|"answers":/.test(line)) return undefined;
    const row = conform(parseJson(line), ROW);
    if (row.isSidechain) return undefined;
    const at = Date.parse(row.timestamp);
    return { cwd: row.cwd, texts: textsIn(row, calls).map((text) => ({ ...text, at })) };
  };
}

function textsIn(row: typeof ROW & { toolUseResult?: unknown }, calls: readonly string[]): Omit<PastText, "at">[] {
  const { attachment, message: { content } } = row;
  if (attachment.type === "queued_command") {
    // Typed while the agent was working.
    const isTyped = attachment.commandMode === "prompt" && attachment.origin.kind === "human" && !attachment.isMeta;
    return isTyped && "prompt" in attachment ? [{ kind: "prompt", text: typedIn(attachment.prompt) }] : [];
  }
  if (row.type !== "user") return [];
  if (row.isCompactSummary) {
    const text = partsOf(content).join("\n").replace(SUMMARY_FOREWORD, "").replace(SUMMARY_AFTERWORD, "");
    return [{ kind: "summary", text }];
  }
  if (row.isMeta || row.origin.kind !== "human") return [];
  const results = blocksOf(content).filter(({ type }) => type === "tool_result");
  if (!results.length) return [{ kind: "prompt", text: typedIn(content) }];
  return results.flatMap((result) => saidIn(result, row.toolUseResult, calls)).map((text) => ({ kind: "said", text }));
}

/** Answers to questions and reasons for refusals, worded as the hooks word them. */
function saidIn(result: Block, details: unknown, calls: readonly string[]): string[] {
  if (!result.is_error && !(isRecord(details) && details.answers)) return [];
  const call = calls.filter((line) => line.includes(result.tool_use_id))
    .flatMap((line) => blocksOf(conform(parseJson(line), ROW).message.content))
    .find(({ id }) => id === result.tool_use_id);
  if (!result.is_error) {
    return call?.name === "AskUserQuestion" ? answersIn(new Payload({ tool_response: details })) : [];
  }
  const refused = { tool_name: call?.name ?? "a tool", tool_input: call?.input, tool_response: result.content };
  return refusalsIn(new Payload({ tool_calls: [refused] }));
}

function typedIn(content: unknown): string {
  const parts = partsOf(content).map((part) => part.replace(INJECTED, "").trim()).map(asTyped);
  const text = parts.filter((part) => part && !HOSTS_OWN.test(part)).join("\n");
  return isReminder(text) || isSaveFirst(text) ? "" : text;
}

/**
 * A slash command with words after it, as it was typed. Claude Code's own open with their name, and a single word after
 * one of those is a setting, as in `/model opus`. What follows `/compact` is about one summary.
 */
function asTyped(part: string): string {
  if (!part.startsWith("<command-")) return part;
  const name = /<command-name>\/?(.+?)<\/command-name>/.exec(part)?.[1];
  const words = /<command-args>([^]*)<\/command-args>/.exec(part)?.[1]?.trim();
  if (!name || !words) return part;
  const isSetting = part.startsWith("<command-name>") && (!/\s/.test(words) || name === "compact");
  return isSetting ? part : `/${name} ${words}`;
}

function partsOf(content: unknown): string[] {
  if (typeof content === "string") return [content];
  return blocksOf(content).filter(({ type }) => type === "text").map(({ text }) => text);
}

function blocksOf(content: unknown): Block[] {
  return conform(content, BLOCKS);
}
