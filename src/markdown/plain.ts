// What stays the same when prettier, markdownlint or an editor formats a text. Items' identities are digests of this,
// and are stored, so it must never change.
import { linesOf, oneLine } from "../util/text.ts";
import { respelled, type Spelling } from "./inline.ts";

const MARKUP = /[*\\<]|\b_|_\b|``/;
/** What formatters change around marks, and its plain form. */
const TIDYINGS: [RegExp, string][] = [
  // The spaces beside a star, and those inside a code span or a link's text.
  [/ ?(\*+) ?/g, "$1"],
  [/` ?([^`]*?) ?`/g, "`$1`"],
  [/\[ ?([^[\]]*?) ?\]\(/g, "[$1]("],
  // A link's brackets and the quotes of its title.
  [/\]\(<([^<>]*)>/g, "]($1"],
  [/(?<=\]\([^ ()]{0,500} )['(]([^'()]*)[')](?=\))/g, '"$1"'],
  [/<(www\.[^ <>]+)>/g, "$1"],
];
const USUAL: Spelling = { emphasis: "*", strong: "**" };
const SPELLINGS: Spelling[] = [USUAL, { emphasis: "_", strong: "**" }, { emphasis: "_", strong: "__" }];
/** A line may be broken anywhere in these scripts. */
const SPACE_IN_UNSPACED = / (?=[\u3000-\u9fff\uff00-\uffef])|(?<=[\u3000-\u9fff\uff00-\uffef]) /g;
const FENCE = /^\s*(?:`{3,}|~{3,})\s*(\S*)$/;

/** A text on one line, the same however it is formatted. */
export function plainForm(markdown: string): string {
  const line = oneLine(/[\r\n]/.test(markdown) ? withPlainLines(markdown) : markdown).normalize();
  // Prettier takes two stray stars for emphasis, and turns them into underscores.
  const plain = MARKUP.test(line)
    ? respelled(line, USUAL).replace(/\b_+|_+\b/g, (run) => "*".repeat(run.length))
    : line;
  const tidied = /[*`<]|\]\(/.test(plain)
    ? TIDYINGS.reduce((text, [mark, form]) => text.replace(mark, form), plain)
    : plain;
  return tidied.replace(SPACE_IN_UNSPACED, "");
}

/** A line as it is, and as it may have been before a formatter. */
export function likelySpellings(line: string): string[] {
  return MARKUP.test(line) ? [...new Set([line, ...SPELLINGS.map((spelling) => respelled(line, spelling))])] : [line];
}

function withPlainLines(markdown: string): string {
  let isCode = false;
  return linesOf(markdown).map((line, i) => {
    const language = FENCE.exec(line)?.[1];
    if (language !== undefined) {
      isCode = !isCode;
      return ` \`\`\`${language} `;
    }
    // A formatter lays out the code in a fence too.
    if (isCode) return line.replace(/[\s"';,()]/g, "");
    return ` ${plainLine(i ? line.replace(/^[\s>]+/, "") : line)} `;
  }).join("");
}

function plainLine(line: string): string {
  const text = line.trim().replace(/\\$/, "").replace(/^(?:[-*+•]|\d{1,9}[.)])\s/, "- ");
  if (!text.startsWith("|")) return text;
  return /^[|\s:-]+$/.test(text) ? "|-|" : text.split("|").map((cell) => cell.trim()).join("|");
}
