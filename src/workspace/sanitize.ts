import { missingEnd } from "../markdown/commonmark.ts";
import { sifted } from "../markdown/hidden.ts";
import { checkMarkers, checkSize, checkTitle } from "../model/limits.ts";
import { masked } from "../store/secrets.ts";
import { joinLines, linesOf, plainText } from "../util/text.ts";

/** Makes one operation's texts fit to be stored. */
export class Sanitizer {
  #hasMasked = false;
  #isUnclosed = false;
  #hasHidden = false;

  text(text: string, what: string): string {
    checkSize(text, what);
    const clean = plainText(linesOf(text.replace(/^\ufeff/, "")).join("\n"));
    checkMarkers(clean);
    this.#isUnclosed ||= missingEnd(clean) !== undefined;
    this.#hasHidden ||= sifted(clean).hidden.length > 0;
    return this.masked(clean);
  }

  title(title: string): string {
    checkTitle(title);
    return this.masked(title);
  }

  /** The operation's reply, saying so if anything was masked or had to be guessed. */
  reply(text: string): string {
    return joinLines(
      text,
      this.#hasMasked && "A secret in the text was masked, and is stored nowhere.",
      this.#isUnclosed &&
        "A code fence or comment was not closed, so all the text after its start was taken as part of it.",
      this.#hasHidden &&
        "Text that a rendered page hides, such as a comment, is stored but given to no agent. Backticks show it.",
    );
  }

  masked(text: string): string {
    const safe = masked(text);
    this.#hasMasked ||= safe !== text;
    return safe;
  }
}
