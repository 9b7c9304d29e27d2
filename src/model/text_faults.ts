import { forModel, markedAsStored } from "../language/framing.ts";
import { malformedDetails } from "../markdown/details.ts";
import { sifted } from "../markdown/hidden.ts";
import { excerpt } from "../util/text.ts";
import { visibleText } from "../util/visible.ts";
import { shownText } from "./shown.ts";
import { blocksIn, type Summary } from "./summary.ts";

/** Pasting from a web page brings along a few invisible characters, which spell nothing. */
const STRAY = 3;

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

/** What is wrong with a summary's headings and items as they are written, each with the source of its block. */
export function faultsIn(summary: Summary): { source: string; message: string }[] {
  return blocksIn(summary).flatMap((block) => {
    const { source } = block;
    const malformed = malformedDetails(source);
    const faults = [
      ...deceptionsIn("text" in block ? block.text : source),
      ...malformed.length
        ? [`Has malformed details (${malformed.join(", ")}), which are passed over. Correct them.`]
        : [],
    ];
    const name = excerpt("text" in block ? block.wording : shownText(source), 60);
    return faults.map((fault) => ({ source, message: name ? `"${name}": ${fault}` : fault }));
  });
}
