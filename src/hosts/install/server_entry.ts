import { isRecord } from "../../util/json.ts";
import { Problem } from "../../util/problem.ts";
import { checkShape, listAt, type Settings, valueAt, withoutEmpty, withValue } from "./settings.ts";

export const SERVER_NAME = "thread-mind";

const OUR_SERVER = /thread-?mind-mcp|(?:^|[/\\])thread-?mind(?:\.exe|\.cmd)?$/i;

/** The names of the entries that run any release of ThreadMind. */
export function ourServersIn(servers: unknown): string[] {
  return Object.entries(isRecord(servers) ? servers : {}).filter(([name, server]) =>
    [name, valueAt(server, "command"), valueAt(server, "args")].flat().some((word) => OUR_SERVER.test(String(word)))
  ).map(([name]) => name);
}

/** Points our entry under `key` at the executable. What else the user put in an entry of that name stays. */
export function withServer(settings: Settings, key: string, command: string, host: string): Settings {
  checkShape(settings, [key], "table");
  checkShape(settings, [key, SERVER_NAME], "table");
  if (["url", "httpUrl"].some((field) => valueAt(settings, key, SERVER_NAME, field) !== undefined)) {
    throw new Problem(`The server named ${SERVER_NAME} is a remote one.`, "Rename or remove it, and run this again.");
  }
  const result = withValue(settings, [key, SERVER_NAME, "command"], command);
  return withValue(result, [key, SERVER_NAME, "args"], ["mcp", "--host", host]);
}

/** For an agent that fills in `$NAME` in its settings, and has no escape. An unset variable's default serves as one. */
export function unexpandable(path: string): string {
  return path.replaceAll("$", () => "${THREADMIND_DOLLAR:-$}");
}

/** An entry that was the user's runs what it ran before. One that was ours goes. */
export function withoutServer(settings: Settings, key: string, original: Settings): Settings {
  const path = [key, SERVER_NAME];
  const args = listAt(settings, ...path, "args");
  // The user has removed it, or made it something else.
  if (args[0] !== "mcp" || args[1] !== "--host") return settings;
  const theirs = valueAt(original, ...path);
  if (!isRecord(theirs)) return withoutEmpty(withValue(settings, path, undefined), [key], original);
  return withValue(withValue(settings, [...path, "command"], theirs.command), [...path, "args"], theirs.args);
}
