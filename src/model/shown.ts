import { forModel, markedAsStored } from "../language/framing.ts";
import { sifted } from "../markdown/hidden.ts";

/** Stored Markdown as every reader shows it. */
export function shownText(markdown: string): string {
  return markedAsStored(forModel(sifted(markdown).shown));
}
