import { forModel, markedAsStored } from "../language/framing.ts";
import type { Block } from "../markdown/blocks.ts";
import { malformedDetails } from "../markdown/details.ts";
import { sifted } from "../markdown/hidden.ts";
import { excerpt } from "../util/text.ts";
import { visibleText } from "../util/visible.ts";
import { mayHaveCheck, readCheck } from "./check.ts";
import type { Item } from "./item.ts";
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
      ...checkFaultsOf(block),
    ];
    const name = excerpt("text" in block ? block.wording : shownText(source), 60);
    return faults.map((fault) => ({ source, message: name ? `"${name}": ${fault}` : fault }));
  });
}

function checkFaultsOf(block: Block | Item): string[] {
  if (!("details" in block) || block.details?.check === undefined) return [];
  const fault = mayHaveCheck(block.section) ? readCheck(block.details.check) : "is on neither a rule nor a dead end";
  return typeof fault === "string" ? [`Its check ${fault}. It stops nothing.`] : [];
}
