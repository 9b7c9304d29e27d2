import { createScanner, findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import { isRecord } from "../../util/json.ts";
import { Problem } from "../../util/problem.ts";
import { isSame, parseSettings, type Settings } from "./settings.ts";

type Path = (string | number)[];

/**
 * A settings text changed to say `wanted`, with every comment and the layout of all that stays. The parser's own editor
 * deletes the comments next to what it removes, and garbles a list on one line.
 */
export function editedTo(original: string, wanted: Settings): string {
  const bom = original.startsWith("\ufeff") ? "\ufeff" : "";
  let text = original.slice(bom.length);
  if (!parseTree(text)) text = `${text.trimEnd()}\n{}\n`.trimStart();
  const nodeAt = (path: Path): Node => findNodeAtLocation(parseTree(text)!, path)!;
  const visitList = (path: Path, from: unknown[], to: unknown[]): void => {
    const has = (list: unknown[], element: unknown): boolean => list.some((each) => isSame(each, element));
    let done = 0;
    for (const [i, element] of from.entries()) {
      const isGone = done === to.length || (!isSame(element, to[done]) && has(from.slice(i + 1), to[done]));
      if (isGone) text = without(text, nodeAt([...path, done]));
      else {
        visit([...path, done], element, to[done]);
        done++;
      }
    }
    for (const element of to.slice(done)) text = withLast(text, nodeAt(path), element);
  };
  const visit = (path: Path, from: unknown, to: unknown): void => {
    if (isSame(from, to)) return;
    if (isRecord(from) && isRecord(to)) {
      for (const key of new Set([...Object.keys(from), ...Object.keys(to)])) visit([...path, key], from[key], to[key]);
    } else if (Array.isArray(from) && Array.isArray(to)) visitList(path, from, to);
    else if (to === undefined) text = without(text, nodeAt(path).parent!);
    else if (from === undefined) text = withLast(text, nodeAt(path.slice(0, -1)), to, String(path.at(-1)));
    else text = text.slice(0, nodeAt(path).offset) + JSON.stringify(to) + text.slice(endOf(nodeAt(path)));
  };
  visit([], parseSettings(text, "settings"), wanted);
  if (!isSame(parseSettings(text, "The edited settings"), wanted)) {
    throw new Problem(
      "The settings could not be edited safely, and were left as they were.",
      "Check them for a repeated key.",
    );
  }
  return bom + text;
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

/** Where the comma after a member is, past any comments. */
function commaAfter(text: string, member: Node | undefined): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(member ? endOf(member) : text.length);
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function without(text: string, member: Node): string {
  const siblings = member.parent!.children!;
  const comma = commaAfter(text, member) ?? commaAfter(text, siblings[siblings.indexOf(member) - 1]) ?? -1;
  const [before, after] = [[0, member.offset], [endOf(member), text.length]]
    .map(([from, to]) =>
      comma >= from! && comma < to! ? text.slice(from, comma) + text.slice(comma + 1, to) : text.slice(from, to)
    );
  if (before!.endsWith("[")) return before + after!.replace(/^ +/, "");
  // The line break before it stays if it ends a comment that would otherwise swallow what follows.
  return (/^[ \t]*\r?\n/.test(after!) ? before!.trimEnd() : before!.replace(/(?<=\S) +$/, "")) + after;
}

function withLast(text: string, container: Node, value: unknown, key?: string): string {
  const [last, close] = [container.children!.at(-1), endOf(container) - 1];
  const [eol, step] = [text.includes("\r\n") ? "\r\n" : "\n", /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  "];
  const margin = /[ \t]*/.exec(text.slice(text.lastIndexOf("\n", container.offset) + 1))![0];
  const hasLines = text.slice(container.offset, close).includes("\n");
  const isInline = !hasLines && (last !== undefined || container.parent !== undefined);
  const member = `${key === undefined ? "" : `${JSON.stringify(key)}: `}${
    JSON.stringify(value, null, isInline ? 0 : step)
  }`;
  const added = isInline
    ? (last ? " " : "") + member
    : `\n${member}`.replaceAll("\n", eol + margin + step) + (hasLines ? "" : eol);
  const at = text.slice(0, close).trimEnd().length;
  const needsComma = last !== undefined && commaAfter(text, last) === undefined;
  const head = needsComma ? `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}` : text.slice(0, at);
  return head + added + text.slice(at);
}
