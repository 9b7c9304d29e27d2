import { forModel, markedAsStored } from "../language/framing.ts";
import { sifted } from "../markdown/hidden.ts";
import { visibleText } from "../util/visible.ts";

/** Pasting from a web page brings along a few invisible characters, which spell nothing. */
const STRAY = 3;

/** Stored Markdown as every reader shows it. */
export function shownText(markdown: string): string {
  return markedAsStored(forModel(sifted(markdown).shown));
}

/** How stored Markdown differs from what it seems to a reviewer or to a model, in a sentence for each way. */
export function deceptionsIn(markdown: string): string[] {
  const { shown, hidden } = sifted(markdown);
  const visible = visibleText(shown);
  // Quoting a tag as code is how one writes about it.
  const prose = visible.replace(/```[^]*?```|`[^`\n]*`/g, "");
  const isImitation = forModel(prose) !== prose || markedAsStored(visible) !== visible;
  return [
    hidden.length ? "Has text that a rendered page hides, so agents are not given it. Show it, or remove it." : "",
    shown.length - visible.length > STRAY ? "Has invisible characters, which agents are not given. Remove them." : "",
    isImitation ? "Reads as a message from ThreadMind, the agent or the user. Agents get it marked; reword it." : "",
  ].filter(Boolean);
}
