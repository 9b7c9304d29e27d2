import { dirname } from "pathe";
import { conform, parseJson } from "../../util/json.ts";
import { linesBackwards } from "../../util/lines.ts";
import { reading } from "../transcript_reader.ts";

/** A command's template may run shell commands before its prompt is sent. */
const RECENT_MS = 60_000;
const RECENT_LINES = 100;

/**
 * The slash command that a prompt was expanded from, if any. A hook gets only the expansion, but the interface has just
 * logged what was typed, in a file that all of a project's terminals share.
 */
export function commandBehind(prompt: string, chat: string, now: number): string | undefined {
  const typed = recentlyTyped(`${dirname(dirname(chat))}/logs.json`, now);
  const isBehind = (text: string): boolean =>
    text.startsWith("/") ? prompt.includes(text.replace(/^\S+/, "").trim()) : prompt.includes(text.trim().slice(0, 20));
  const latest = typed.find(isBehind);
  return latest?.startsWith("/") && !prompt.startsWith(latest) ? latest : undefined;
}

/** The latest first. The log has one field to a line. */
function recentlyTyped(log: string, now: number): string[] {
  return reading(log, (file, size) => {
    const typed: string[] = [];
    let count = 0;
    for (const line of linesBackwards(file, size)) {
      const start = "whole" in line ? line.whole : `${line.head.slice(0, 200).replace(/\\\w*$/, "")}"`;
      const [, key, json = ""] = /^\s*"(message|timestamp)": (".*"),?\s*$/.exec(start) ?? [];
      const value = conform(parseJson(json), "");
      if (++count > RECENT_LINES || (key === "timestamp" && now - Date.parse(value) > RECENT_MS)) break;
      if (key === "message" && value.trim()) typed.push(value);
    }
    return typed;
  }) ?? [];
}
