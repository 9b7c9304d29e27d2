import { applyEdits, type JSONPath, modify, parse, type ParseError } from "jsonc-parser";
import { ifPresent, statOf } from "../git/present.ts";
import { canonical } from "../git/repo.ts";
import { lineAt } from "../memory/conflict.ts";
import { Problem } from "../memory/problem.ts";
import { isRecord, replaceFile } from "../store/files.ts";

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

/** The text changed to say `wanted`, with the comments and layout of all that stays the same. */
export function editedTo(text: string, wanted: Settings): string {
  const bom = text.startsWith("\ufeff") ? "\ufeff" : "";
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = {
    insertSpaces: indent[0] === " ",
    tabSize: indent[0] === " " ? indent.length : 4,
    eol: text.includes("\r\n") ? "\r\n" : "\n",
  };
  let result = text.slice(bom.length);
  const set = (path: JSONPath, value: unknown): void => {
    result = applyEdits(result, modify(result, path, value, { formattingOptions }));
  };
  const visit = (path: JSONPath, from: unknown, to: unknown): void => {
    if (JSON.stringify(from) === JSON.stringify(to)) return;
    if (isRecord(from) && isRecord(to)) {
      for (const key of new Set([...Object.keys(from), ...Object.keys(to)])) visit([...path, key], from[key], to[key]);
    } else if (Array.isArray(from) && Array.isArray(to)) {
      for (let i = from.length; i--;) if (!to.includes(from[i])) set([...path, i], undefined);
      for (const element of to) if (!from.includes(element)) set([...path, -1], element);
    } else set(path, to);
  };
  visit([], parseSettings(result, "settings"), wanted);
  return bom + result;
}
