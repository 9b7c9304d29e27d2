import { linesOf, oneLine, plainText } from "../../util/text.ts";

const HOME = /(?<![\w.~-])(?:(?:\/mnt)?\/[a-z](?=\/Users)|[a-z]:)?[/\\]+(?:home|Users)[/\\]+[^\s/\\`'"]+(?=[/\\])/gi;

/** Someone else's Markdown as one line, in which nothing can open a heading, a fence or a comment. */
export function flattened(markdown: string): string {
  const lines = withCodeSpans(linesOf(markdown).map((line) => line.trim()).filter(Boolean));
  const joined = lines.map((line, i) => {
    const bare = line.replace(/^(?:[-*+•]|>+)\s+/, "");
    const needsStop = i > 0 && bare !== line && !/[.:;,。：]\**$/.test(lines[i - 1]!);
    return `${needsStop ? ";" : ""} ${bare}`;
  }).join("");
  return plainText(oneLine(joined))
    .replace(/!?\[([^[\]]*)\]\((?!https?:)[^()\s]*\)/g, "$1")
    .replace(/(?<![\w/*])\*\*(?![\s/.])([^*]+)\*\*/g, "$1")
    .replace(/(?<=: )[-*+•] /g, "")
    .replaceAll("<!--", "&lt;!--")
    .replace(/`{3,}/g, "`")
    .replace(/^[#>~<*+=_-]/, "\\$&");
}

/** Paths in the checkout start from its top, and those in anyone's home folder from `~`. */
export function withoutPersonalPaths(text: string, top: string, home?: string): string {
  const inCheckout = text.replace(startOfPathIn(top), "");
  const isPersonal = home !== undefined && home.length > 1;
  return (isPersonal ? inCheckout.replace(startOfPathIn(home), "~/") : inCheckout).replace(HOME, "~")
    .replace(/(?<![\w.~/-])\/(?:Users|home)\/[\w.-]+(?![\w/])/g, "~");
}

/** Windows writes a folder with either slash, and in either case. */
function startOfPathIn(dir: string): RegExp {
  const names = `${dir}/`.split(/[/\\]/).map((name) => name.replace(/[$()*+.?[\]^{|}]/g, "\\$&"));
  return new RegExp(names.join(String.raw`(?:/|\\{1,2})`), /^[a-z]:/i.test(dir) ? "gi" : "g");
}

/** Each line of a fence becomes a span of its own, so that two commands don't read as one. */
function withCodeSpans(lines: readonly string[]): string[] {
  const result: string[] = [];
  let isCode = false;
  for (const line of lines) {
    if (/^(?:```|~~~)[`~]*[^`]*$/.test(line)) isCode = !isCode;
    else result.push(isCode ? `\`${line}\`` : line);
  }
  return result;
}
