import { dirname } from "pathe";
import type { HistoryChanges, Period, TranscriptReader } from "../../session/meter.ts";
import { entriesOf, statOf, textOf } from "../../util/files.ts";
import { conform, parseJson } from "../../util/json.ts";
import { endsOf, type Line, linesForwards } from "../../util/lines.ts";
import { reading, type Row, transcriptReader } from "../transcript_reader.ts";

// Gemini CLI calls a transcript a chat. A row is written again, under the same id, whenever it gains something.

const MESSAGE = { id: "", type: "", content: [{ text: "" }], tokens: { input: 0, total: 0 } };
/** A compression writes its summary as the user's message, and then this as the model's. */
const ACKNOWLEDGEMENT = '"type":"gemini","content":[{"text":"Got it. Thanks for the additional context!"}]';

const MESSAGE_START = /^\{"id":"([^"]*)","timestamp":"([^"]*)","type":"(\w+)"/;
/** A rewind, a patch that removes messages, and a resume, which leaves out those that open with a hook's context. */
const REMOVAL = /^\{"\$(?:rewindTo"|patch":.*"removeIds":|set":\{"(?:sessionId|messages)")/;

export const CHATS: TranscriptReader = {
  ...transcriptReader(chatRow),
  changesAfter,
  takenBack,
  stillHas,
  isDelegating,
};

function chatRow(line: Line): Row | undefined {
  const start = "whole" in line ? line.whole : line.head;
  if (isAcknowledgement(line)) return { kind: "compaction" };
  const [, id, , type] = MESSAGE_START.exec(start) ?? [];
  if (type === "user") return { kind: "user" };
  if (type !== "gemini" || !id) return undefined;
  // Quotes inside strings are escaped, so this matches only the key. It comes before the tools' results.
  const tokens = conform(parseJson(/"tokens":(\{[^}]*\})/.exec(start)?.[1] ?? ""), MESSAGE.tokens);
  if (!tokens.total) return undefined;
  const answer = { id, prompt: tokens.input, size: tokens.total };
  return { kind: "answer", answer, isFinal: !start.includes('"toolCalls":'), source: "" };
}

function changesAfter(chat: string, offset: number): HistoryChanges {
  return reading(chat, (file, size) => {
    const changes: HistoryChanges = { offset: size };
    let previous: Line | undefined;
    for (const line of linesForwards(file, offset, size)) {
      if (REMOVAL.test(endsOf(line))) changes.isCut = true;
      // A prompt that was typed early can overtake the start's context.
      else if (!offset && opensWith(line, "<session_context>")) changes.isCut = true;
      else if (!offset && opensWith(line, "<hook_context>")) changes.isCut = false;
      // What was compressed before the first look was so before we gave anything.
      else if (offset && isAcknowledgement(line)) {
        changes.summary = previous && "whole" in previous ? textIn(previous.whole) : "";
      }
      previous = line;
    }
    return changes;
  }) ?? { offset: 0 };
}

/** A request that fails is rolled back in the same way. Its prompt had no answer, and the user still means it. */
function takenBack(chat: string): Period[] {
  return reading(chat, (file, size) => {
    const messages: { id: string; type: string; at: number }[] = [];
    const periods: Period[] = [];
    for (const line of linesForwards(file, 0, size)) {
      const [, id, time = "", type = ""] = MESSAGE_START.exec(endsOf(line)) ?? [];
      if (id) messages.push({ id, type, at: Date.parse(time) });
      const target = /^\{"\$rewindTo":"([^"]*)"/.exec(endsOf(line))?.[1];
      const first = target ? messages.findIndex((message) => message.id === target) : -1;
      const removed = first < 0 ? [] : messages.splice(first);
      if (!removed.some((message) => message.type === "gemini")) continue;
      // A prompt's hook runs before its row is written.
      const from = messages.findLast((message) => message.type === "gemini")?.at ?? 0;
      const lastAnswer = removed.findLast((message) => message.type === "gemini")!;
      periods.push({ from: from + 1, to: lastAnswer.at });
    }
    return periods;
  }) ?? [];
}

function stillHas(chat: string, text: string): boolean {
  const rows = (textOf(chat) ?? "").split("\n");
  const last = rows.findLastIndex((row) => row.includes(JSON.stringify(text).slice(1, -1)));
  return last >= 0 && !rows.slice(last + 1).some((whole) => REMOVAL.test(whole) || isAcknowledgement({ whole }));
}

/** A subagent has a chat of its own, and its parent's stands still meanwhile. */
function isDelegating(chat: string, conversation: string): boolean {
  if (!chat) return false;
  const folder = `${dirname(chat)}/${conversation}`;
  const writtenAt = (path: string): number => statOf(path)?.mtime?.getTime() ?? 0;
  return entriesOf(folder).some(({ name }) => writtenAt(`${folder}/${name}`) > writtenAt(chat));
}

function opensWith(line: Line, tag: string): boolean {
  return endsOf(line).slice(0, 200).includes(`"type":"user","content":[{"text":"${tag}`);
}

function isAcknowledgement(line: Line): boolean {
  return "whole" in line && line.whole.slice(0, 200).includes(ACKNOWLEDGEMENT);
}

function textIn(row: string): string {
  const text = conform(parseJson(row), MESSAGE).content.map(({ text }) => text).join("\n");
  return (/<state_snapshot>(.*)<\/state_snapshot>/s.exec(text)?.[1] ?? text).trim();
}
