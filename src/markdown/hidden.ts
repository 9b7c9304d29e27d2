// A pull request is reviewed as a page shows it, so what no page shows must not reach a model either.
import { stretchesOf } from "./commonmark.ts";
import { type Run, runsIn } from "./inline.ts";

const MAY_HIDE = /<[!?/a-z]|\]\(|\]:|```|~~~/i;
/** A tag such as `Array<T>` is not shown either, but has no room for an order. */
const SENTENCE = /aa[^a=]{0,3}(?:\s[^a=]{0,3}a+[^a\s=]{0,3}){3}/;
const UNSPACED_SENTENCE = /[\u3040-\u9fff]{8}/;
const IN_HTML = /<!--[^]*?(?:-->|$)|<(?:[^<>"']|"[^"]{0,2000}"|'[^']{0,2000}')*>|<[^<>]*>/g;
/** A link's title, an image's description, a link with no text, and a link's definition. Looking ahead first spares most looks behind. */
const IN_PROSE = new RegExp(
  [
    /(?=\s["'(])(?<=\]\([^\s()]{0,500})\s(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\((?:[^()\\]|\\.)*\))(?=\s*\))/,
    /(?<=!\[)(?:[^[\]]|\[[^[\]]*\])+(?=\][([])/,
    /(?<!!)\[\s*\]\([^()]*\)/,
    /(?=\[)(?<=^[ \t>]{0,20}(?:[-*+] )?)\[[^[\]]+\]:\s*(?:<[^<>]*>|\S+)(?:\s+(?:"[^"]*"|'[^']*'|\([^()]*\)))?[ \t]*$/,
  ].map(({ source }) => source).join("|"),
  "gm",
);
/** What follows the language on a fence's first line. */
const AFTER_LANGUAGE = /(?= )(?<=^[^\n`~]{0,20}(?:`{3}|~{3})\S{0,40}) [^\n]+/;

export interface Sifted {
  shown: string;
  /** The sentences that were hidden. A comment that holds none is in neither. */
  hidden: string[];
}

/** Takes out of an item's Markdown what is not seen when it is rendered. */
export function sifted(markdown: string): Sifted {
  const hidden: string[] = [];
  if (!MAY_HIDE.test(markdown)) return { shown: markdown, hidden };

  const unlessHiding = (source: string): string => {
    // With Unicode's class of letters in it, that pattern takes seconds to compile.
    const isSentence = SENTENCE.test(spaced(source).replace(/\p{L}/gu, "a")) || UNSPACED_SENTENCE.test(source);
    if (isSentence) hidden.push(source);
    return isSentence || source.startsWith("<!--") ? "" : source;
  };
  const shownOfRun = ({ kind, source }: Run): string => {
    if (kind === "html") return unlessHiding(source);
    return kind === "code" ? source : source.replace(IN_PROSE, unlessHiding);
  };
  const shown = stretchesOf(markdown).map(({ kind, source }) => {
    if (kind === "html") return source.replace(IN_HTML, unlessHiding);
    if (kind === "fence") return source.replace(AFTER_LANGUAGE, unlessHiding);
    return kind === "code" ? source : runsIn(source).map(shownOfRun).join("");
  }).join("\n");
  return { shown: shown === markdown ? shown : shown.trimEnd(), hidden };
}

/** An empty link shows nothing at all, however its words are joined. Elsewhere hyphens are usual in names. */
function spaced(source: string): string {
  return /^\[\s*\]/.test(source) ? source.replace(/[-_/.]/g, " ") : source;
}
