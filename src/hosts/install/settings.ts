import { parse, type ParseError } from "jsonc-parser";
import { lineAt } from "../../memory/conflict.ts";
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
