import { missingEnd } from "../markdown/commonmark.ts";
import { checkMarkers, checkSize, checkTitle } from "../model/limits.ts";
import { masked } from "../store/secrets.ts";
import { joinLines, linesOf, plainText } from "../util/text.ts";

/** Makes one operation's texts fit to be stored. */
export class Sanitizer {
  #hasMasked = false;
  #isUnclosed = false;

  text(text: string, what: string): string {
    checkSize(text, what);
    const clean = plainText(linesOf(text.replace(/^\ufeff/, "")).join("\n"));
    checkMarkers(clean);
    this.#isUnclosed ||= missingEnd(clean) !== undefined;
    return this.#mask(clean);
  }

  title(title: string): string {
    checkTitle(title);
    return this.#mask(title);
  }

  /** The operation's reply, saying so if anything was masked or had to be guessed. */
  reply(text: string): string {
    return joinLines(
      text,
      this.#hasMasked && "A secret in the text was masked, and is stored nowhere.",
      this.#isUnclosed &&
        "A code fence or comment was not closed, so all the text after its start was taken as part of it.",
    );
  }

  #mask(text: string): string {
    const safe = masked(text);
    this.#hasMasked ||= safe !== text;
    return safe;
  }
}
