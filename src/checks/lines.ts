import { linesOf } from "../util/text.ts";

const WORD_CHARACTER = /[\w$\u00c0-\u1fff]/;

/** Whether a line has some text. `*` stands for anything, and a word doesn't match inside a longer one. */
export function hasText(line: string, pattern: string): boolean {
  const [text, pieces] = [line.replace(/\s+/g, " "), pattern.replace(/\s+/g, " ").split("*")];
  const splitsWord = (at: number): boolean =>
    WORD_CHARACTER.test(text[at - 1] ?? "") && WORD_CHARACTER.test(text[at] ?? "");
  let from = 0;
  for (const [i, piece] of pieces.entries()) {
    if (!piece) continue;
    const isWhole = (at: number): boolean =>
      (i > 0 || !splitsWord(at)) && (i < pieces.length - 1 || !splitsWord(at + piece.length));
    let at = text.indexOf(piece, from);
    while (at >= 0 && !isWhole(at)) at = text.indexOf(piece, at + 1);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return true;
}

/** A test that a text must pass for any of its lines to have a pattern, and that is far quicker. */
export function mayHaveText(text: string, pattern: string): boolean {
  return pattern.split(/[\s*]+/).every((piece) => text.includes(piece));
}

/** Counts off the lines that a change takes out, so that one which only moved, or was indented, isn't new. */
export class RemovedLines {
  readonly #counts = new Map<string, number>();

  constructor(text: string) {
    for (const line of linesOf(text)) this.#counts.set(line.trim(), (this.#counts.get(line.trim()) ?? 0) + 1);
  }

  isNew(line: string): boolean {
    const count = this.#counts.get(line.trim()) ?? 0;
    if (count) this.#counts.set(line.trim(), count - 1);
    return !count;
  }
}
