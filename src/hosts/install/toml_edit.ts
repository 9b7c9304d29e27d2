import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { isRecord } from "../../util/json.ts";
import { Problem } from "../../util/problem.ts";
import { isSame, type Settings, valueAt } from "./settings.ts";

/** A table's header or a key with its value, and the whole path that it names. */
type TomlStatement =
  | { kind: "header"; path: string[]; start: number; end: number }
  | { kind: "pair"; path: string[]; start: number; end: number; table: string[]; valueStart: number };

export function parseToml(text: string | undefined, path: string): Settings {
  try {
    return getStaticTOMLValue(treeOf(text ?? "")) as Settings;
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw new Problem(`${path}:${error.lineNumber} is not valid TOML.`, "Fix it, and run this again.");
  }
}

/** A TOML text changed to say `wanted`, with every comment and the layout of all that stays. */
export function tomlEditedTo(original: string, wanted: Settings): string {
  const before = parseToml(original, "settings");
  let text = original;
  // From the end, so that the offsets of what is still to do stay true.
  for (const statement of statementsOf(original).reverse()) {
    const value = valueAt(wanted, ...statement.path);
    if (isSame(value, valueAt(before, ...statement.path))) continue;
    if (value === undefined) text = withoutStatement(text, statement);
    else if (statement.kind === "pair") {
      text = text.slice(0, statement.valueStart) + valueText(value) + text.slice(statement.end);
    }
  }
  for (const [path, value] of missingFrom(parseToml(text, "The edited settings"), wanted)) {
    text = withPair(text, path, value);
  }
  if (isSame(parseToml(text, "The edited settings"), wanted)) return text;
  throw new Problem("The settings could not be edited safely, and were left as they were.", "Change them by hand.");
}

function treeOf(text: string): AST.TOMLProgram {
  return parseTOML(text.replace(/^\ufeff/, " "), { tomlVersion: "1.1" });
}

function statementsOf(text: string): TomlStatement[] {
  const pair = ({ key, value, range: [start, end] }: AST.TOMLKeyValue, table: string[]): TomlStatement => {
    const path = [...table, ...getStaticTOMLValue(key)];
    return { kind: "pair", path, start, end, table, valueStart: value.range[0] };
  };
  return treeOf(text).body[0].body.flatMap((node): TomlStatement[] => {
    if (node.type === "TOMLKeyValue") return [pair(node, [])];
    const path = node.resolvedKey.map(String);
    const end = text.indexOf("]", node.key.range[1]) + 1;
    return [{ kind: "header", path, start: node.range[0], end }, ...node.body.map((each) => pair(each, path))];
  });
}

/** The values of `wanted`, other than tables, that `present` lacks. */
function missingFrom(present: unknown, wanted: unknown, path: string[] = []): [string[], unknown][] {
  if (!isRecord(wanted)) return present === undefined && wanted !== undefined ? [[path, wanted]] : [];
  return Object.entries(wanted).flatMap(([key, value]) => missingFrom(valueAt(present, key), value, [...path, key]));
}

/** A comment on its line stays. A header takes the blank line above with it. */
function withoutStatement(text: string, { kind, start, end }: TomlStatement): string {
  const [before, after] = [text.slice(0, start), text.slice(end).replace(/^[ \t]+/, "")];
  if (after.startsWith("#")) return before + after;
  const above = before.replace(/[ \t]+$/, "");
  return (kind === "header" ? above.replace(/(?<=\n)\r?\n$/, "") : above) + after.replace(/^\r?\n/, "");
}

/** After the last key of its table, or in a new table at the end. */
function withPair(text: string, path: string[], value: unknown): string {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const parent = path.slice(0, -1);
  const tableOf = (statement: TomlStatement): string[] => statement.kind === "pair" ? statement.table : statement.path;
  const last = statementsOf(text).findLast((statement) =>
    tableOf(statement).length <= parent.length && parent.every((key, i) => statement.path[i] === key)
  );
  const line = `${keyText(path.slice((last ? tableOf(last) : parent).length))} = ${valueText(value)}`;
  if (!last) {
    const gap = text.trim() ? eol.repeat(text.endsWith("\n") ? 1 : 2) : "";
    return `${text}${gap}[${keyText(parent)}]${eol}${line}${eol}`;
  }
  const at = last.end + text.slice(last.end).search(/\r?\n|$/);
  return text.slice(0, at) + eol + line + text.slice(at);
}

function keyText(path: string[]): string {
  return path.map((key) => /^[\w-]+$/.test(key) ? key : JSON.stringify(key)).join(".");
}

function valueText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(valueText).join(", ")}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const pairs = Object.entries(value).filter(([, each]) => each !== undefined);
  return `{ ${pairs.map(([key, each]) => `${keyText([key])} = ${valueText(each)}`).join(", ")} }`;
}
