import { parse, type ParseError } from "jsonc-parser";
import { lineAt } from "../../markdown/conflict.ts";
import { ifPresent, statOf } from "../../util/files.ts";
import { isRecord } from "../../util/json.ts";
import { canonical } from "../../util/paths.ts";
import { Problem } from "../../util/problem.ts";
import { replaceFile } from "../../util/replace_file.ts";

export type Settings = Record<string, unknown>;

/** A settings file exactly as it is, BOM included. */
export function readSettingsText(path: string): string | undefined {
  const bytes = ifPresent(() => Deno.readFileSync(path));
  try {
    return bytes && new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Problem(`${path} is not UTF-8 text.`, "Save it again as UTF-8.");
  }
}

/** Through any link, as into a repository of dotfiles, and with the mode that it has. */
export function writeSettingsText(path: string, text: string): void {
  replaceFile(canonical(path), text, { flush: true, mode: (statOf(path)?.mode ?? 0o600) & 0o777 });
}

export function parseSettings(text: string | undefined, path: string): Settings {
  const errors: ParseError[] = [];
  const bare = text?.replace(/^\ufeff/, "") ?? "";
  const value = parse(bare, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  if (!errors.length && isRecord(value)) return value;
  throw new Problem(
    `${path}:${lineAt(bare, errors[0]?.offset ?? 0)} is not a valid JSON object.`,
    "Fix it, and run this again.",
  );
}

export function valueAt(settings: unknown, ...path: string[]): unknown {
  return path.reduce((value, key) => isRecord(value) ? value[key] : undefined, settings);
}

export function withValue(settings: unknown, [key, ...rest]: string[], value: unknown): Settings {
  const record = isRecord(settings) ? settings : {};
  return { ...record, [key!]: rest.length ? withValue(record[key!], rest, value) : value };
}

export function listAt(settings: unknown, ...path: string[]): unknown[] {
  const value = valueAt(settings, ...path);
  return Array.isArray(value) ? value : [];
}

/** Drops each list or table along the path that is empty now and wasn't there to begin with. */
export function withoutEmpty(settings: Settings, path: string[], original: Settings): Settings {
  if (!path.length) return settings;
  const isLeftover = /^(?:\{\}|\[\])$/.test(JSON.stringify(valueAt(settings, ...path))) &&
    valueAt(original, ...path) === undefined;
  return withoutEmpty(isLeftover ? withValue(settings, path, undefined) : settings, path.slice(0, -1), original);
}

/** Refuses to write over a value of another kind than the one that we would add to. */
export function checkShape(settings: Settings, path: string[], kind: "list" | "table"): void {
  const value = valueAt(settings, ...path);
  if (value === undefined || (kind === "list" ? Array.isArray(value) : isRecord(value))) return;
  throw new Problem(`The setting ${path.join(".")} is not a ${kind}.`, "Fix it, and run this again.");
}

/** The order of keys doesn't count, and a key whose value is undefined is no key. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a instanceof Date) return JSON.stringify(a) === JSON.stringify(b);
  if (isRecord(a) && isRecord(b)) return Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((each, i) => isSame(each, b[i]));
  return Object.is(a, b);
}
