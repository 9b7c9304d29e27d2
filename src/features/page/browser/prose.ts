import { type Child, element, withAttributes } from "./dom.ts";

const FENCED = /^ *(`{3,}|~{3,})[^`\n]*\n([^]*?)\n *\1 *$/gm;
const INLINE = /(?<!`)(`{1,3})([^`\n][^\n]*?)\1(?!`)|(?<![\w/*])\*\*([^\s*/][^*\n]*)\*\*(?![\w/])/g;

/** Of Markdown, only code and bold are set. The rest, links and HTML too, is shown as it was written. */
export function prose(text: string, words: readonly string[]): HTMLElement {
  const paragraph = (part: string): Child[] => {
    const trimmed = part.replace(/^\n+/, "").trimEnd();
    return trimmed ? [withAttributes(element("p", ...inline(trimmed, words)), { dir: "auto" })] : [];
  };
  const block = ([, , code]: RegExpExecArray): Child => element("pre", ...marked(code!, words));
  return element("div.prose", ...pieces(text, FENCED, block, paragraph));
}

function inline(text: string, words: readonly string[]): Child[] {
  const span = ([, , code, bold]: RegExpExecArray): Child =>
    code ? element("code", ...marked(code, words)) : element("strong", ...inline(bold!, words));
  return pieces(text, INLINE, span, (part) => marked(part, words));
}

/** A single letter is nearly everywhere, so marking it would only be noise. */
function marked(text: string, words: readonly string[]): Child[] {
  const patterns = words.filter((word) => !/^[ -~]$/.test(word))
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  if (!patterns.length) return [text];
  return pieces(text, new RegExp(patterns.join("|"), "gi"), ([found]) => element("mark", found), (part) => [part]);
}

function pieces(
  text: string,
  pattern: RegExp,
  ofMatch: (match: RegExpExecArray) => Child,
  ofRest: (text: string) => Child[],
): Child[] {
  const children: Child[] = [];
  let end = 0;
  for (const match of text.matchAll(pattern)) {
    children.push(...ofRest(text.slice(end, match.index)), ofMatch(match));
    end = match.index + match[0].length;
  }
  return [...children, ...ofRest(text.slice(end))];
}
