import ParserInline from "markdown-it/lib/parser_inline.mjs";

interface Token {
  type: string;
  content: string;
}

interface State {
  pos: number;
}

/** The marks that emphasis is written with. */
export interface Spelling {
  emphasis: string;
  strong: string;
}

const asItIs = (text: string): string => text;
const SETTINGS = {
  options: { html: true, maxNesting: 100 },
  normalizeLink: asItIs,
  normalizeLinkText: asItIs,
  validateLink: () => true,
};

// The rules for links and entities are left out, with the large tables that they need.
const speller = new ParserInline();
speller.ruler.enableOnly(["text", "escape", "backticks", "emphasis", "autolink"]);

const finder = new ParserInline();
finder.ruler.enableOnly(["text", "escape", "backticks", "autolink", "html_inline"]);

/** Inline Markdown written one way: with these marks, no escapes, and no brackets around an address. */
export function respelled(text: string, { emphasis, strong }: Spelling): string {
  const tokens: Token[] = [];
  speller.parse(text, SETTINGS, {}, tokens);
  return tokens.map(({ type, content }) => {
    if (type.startsWith("em_")) return emphasis;
    if (type.startsWith("strong_")) return strong;
    // In a note, this escape tells an item that only looks struck through from one that is.
    if (type === "text_special" && content === "~") return "\\~";
    return type === "code_inline" ? `\`${content}\`` : content;
  }).join("");
}

/** A run of inline Markdown, as it is written. */
export interface Run {
  kind: "text" | "code" | "html";
  source: string;
}

/** Splits one block's Markdown at its code spans and its raw HTML. */
export function runsIn(text: string): Run[] {
  const runs: Run[] = [];
  let end = 0;
  const state: State & { tokens: Token[] } = new finder.State(text, SETTINGS, {}, []);
  const rules: ((state: State, isSilent: boolean) => boolean)[] = finder.ruler.getRules("");
  // The parser's own loop doesn't say where a token stands.
  while (state.pos < text.length) {
    const start = state.pos;
    if (!rules.some((rule) => rule(state, false))) state.pos++;
    const type = state.tokens.splice(0).at(-1)?.type;
    if (type !== "code_inline" && type !== "html_inline") continue;
    runs.push({ kind: "text", source: text.slice(end, start) });
    runs.push({ kind: type === "code_inline" ? "code" : "html", source: text.slice(start, state.pos) });
    end = state.pos;
  }
  return [...runs, { kind: "text", source: text.slice(end) }];
}
