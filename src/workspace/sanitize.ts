import { checkMarkers, checkSize, checkTitle } from "../memory/limits.ts";
import { masked } from "../store/secrets.ts";
import { joinLines, linesOf, printable } from "../util/text.ts";

/** Makes one operation's texts fit to be stored. */
export class Intake {
  #hasMasked = false;

  async text(text: string, what: string): Promise<string> {
    checkSize(text, what);
    const clean = printable(linesOf(text.replace(/^\ufeff/, "")).join("\n"));
    checkMarkers(clean);
    return await this.#mask(clean);
  }

  title(title: string): Promise<string> {
    checkTitle(title);
    return this.#mask(title);
  }

  /** The operation's reply, saying so if anything was masked. */
  reply(text: string): string {
    return joinLines(text, this.#hasMasked && "A secret in the text was masked, and is stored nowhere.");
  }

  async #mask(text: string): Promise<string> {
    const safe = await masked(text);
    this.#hasMasked ||= safe !== text;
    return safe;
  }
}
