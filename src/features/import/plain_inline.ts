import * as helpers from "markdown-it/lib/helpers/index.mjs";
import ParserInline from "markdown-it/lib/parser_inline.mjs";

interface Token {
  type: string;
  content: string;
  attrGet(name: string): string | null;
}

const parser = new ParserInline();
parser.ruler.disable(["linkify", "entity"]);
const asItIs = (text: string): string => text;
const SETTINGS = {
  helpers,
  inline: parser,
  options: { html: true, maxNesting: 20 },
  normalizeLink: asItIs,
  normalizeLinkText: asItIs,
  validateLink: () => true,
};

/** A link as `plainInline` writes it: its words, then its address. No one types these marks, so a title can't end it. */
export const LINK = /⟦([^⟧]*)‖([^⟧]*)⟧/g;

/** Inline Markdown without emphasis, tags or what is struck out. An image is what `describe` makes of it. */
export function plainInline(markdown: string, describe: (alt: string, address: string) => string = () => ""): string {
  const tokens: Token[] = [];
  // A link's address would be looked up in the table of entities, which the build leaves out.
  parser.parse(markdown.replaceAll("&nbsp;", " ").replace(/&[#\w]+;/g, "·"), SETTINGS, {}, tokens);
  let text = "";
  let address = "";
  let isStruck = false;
  for (const token of tokens) {
    const { type, content } = token;
    if (type === "s_open" || (type === "html_inline" && /^<(?:s|del|strike)>/i.test(content))) isStruck = true;
    else if (type === "s_close" || (type === "html_inline" && /^<\/(?:s|del|strike)>/i.test(content))) isStruck = false;
    else if (isStruck) continue;
    else if (type === "link_open") {
      address = token.attrGet("href") ?? "";
      text += "⟦";
    } else if (type === "link_close") text += `‖${address}⟧`;
    else if (type === "image") text += describe(content, token.attrGet("src") ?? "");
    else if (type === "html_inline") text += /^<img\b/i.test(content) ? imageIn(content, describe) : breakFor(content);
    else text += type.endsWith("break") ? "\n" : content;
  }
  return text;
}

function imageIn(tag: string, describe: (alt: string, address: string) => string): string {
  return describe(/\balt=["']([^"']*)/i.exec(tag)?.[1] ?? "", /\bsrc=["']([^"']*)/i.exec(tag)?.[1] ?? "");
}

function breakFor(tag: string): string {
  return /^<\/?(?:br|p|div|li|t[dh])\b/i.test(tag) ? "\n" : "";
}
