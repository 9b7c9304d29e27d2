// Saves a rule of the user's, word for word. The agent's own work is as unsaved as it was.
import { MEMORY_FOR, type PersonalAudience } from "../../model/audience.ts";
import { withDetails } from "../../model/item.ts";
import { idAtStartOf, mayBeId } from "../../model/naming.ts";
import { itemsOf, parseSummary, sectionOf, type Summary } from "../../model/summary.ts";
import { addItems, mapItems, removeItems } from "../../model/summary_edits.ts";
import { timeAfter } from "../../model/supersession.ts";
import type { Caller } from "../../session/caller.ts";
import { Problem } from "../../util/problem.ts";
import { excerpt, joinLines } from "../../util/text.ts";
import { nearestOpen } from "../../workspace/lookup.ts";
import { Sanitizer } from "../../workspace/sanitize.ts";
import { detailsNow, quotable } from "../revise/revision.ts";
import { checkMaySaveEverywhere } from "../save/everywhere.ts";
import { FOR_WHOM } from "../save/receipt.ts";
import { commandFor, correcting, type Correction, quoted } from "./correcting.ts";
import { takeOut, theItemNamed } from "./retract.ts";

export function remember(caller: Caller, rule: string): Promise<string> {
  const sanitizer = new Sanitizer();
  const text = textOfRule(sanitizer, rule);
  return correcting(caller, (correction) => {
    const { workspace } = correction.personal.beside;
    const { id } = nearestOpen(workspace, correction.view.thread);
    const wrote = add(correction, id, asRule(text));
    correction.allowUndo();
    const quote = `"${excerpt(text, 200)}"`;
    return sanitizer.reply(wrote ? `Remembered in ${id}: ${quote}\n${wrote}` : `${id} already has ${quote}`);
  }, { needsProject: true });
}

/** Given an id, it moves that item to the user's own memory. */
export function rememberForMe(caller: Caller, audience: PersonalAudience, ruleOrId: string): Promise<string> {
  const sanitizer = new Sanitizer();
  const text = textOfRule(sanitizer, ruleOrId);
  return correcting(caller, (correction) => {
    checkMaySaveEverywhere(correction.session, { for: audience });
    // A word of seven letters looks like an id, and one with a digit is a mistyped id rather than a rule.
    const id = idAtStartOf(correction.view, text) ?? (mayBeId(text) && /\d/.test(text) ? text : undefined);
    const reply = id ? move(correction, audience, id) : addRule(correction, audience, text);
    correction.allowUndo();
    return sanitizer.reply(reply);
  });
}

function addRule(correction: Correction, audience: PersonalAudience, text: string): string {
  const isNew = add(correction, MEMORY_FOR[audience], asRule(text)) !== undefined;
  return `${isNew ? "Remembered" : "Already saved"} for ${FOR_WHOM[audience]}: "${excerpt(text, 200)}"`;
}

function move(correction: Correction, audience: PersonalAudience, id: string): string {
  const { view, session: { caller } } = correction;
  const item = theItemNamed(caller, view, id);
  if (item.thread.id === MEMORY_FOR[audience]) {
    return `Already saved for ${FOR_WHOM[audience]}: ${quoted(quotable(item))}`;
  }
  const remark = takeOut(correction, item);
  const { headings, text, details: { paths, findBy, until, check } } = item.document;
  const copy = mapItems(
    parseSummary([...headings, text].join("\n\n"), false),
    (each) => withDetails(each, { paths, findBy, until, check }),
  );
  add(correction, MEMORY_FOR[audience], copy);
  return joinLines(
    `Now only for ${FOR_WHOM[audience]}: ${quoted(quotable(item))}`,
    ...correction.revivals(),
    remark || `${commandFor(caller, "undo")} moves it back.`,
  );
}

function textOfRule(sanitizer: Sanitizer, rule: string): string {
  if (!rule.trim()) throw new Problem("There is no rule to remember.", "Type it after the command.");
  return sanitizer.text(rule, "The rule").trim();
}

function asRule(text: string): Summary {
  return sectionOf("constraints", [`- ${text.replace(/^[-*] /, "").replace(/\n(?=.)/g, "\n  ")}`]);
}

/** Said again, an item that has ended holds again. */
function add(correction: Correction, destination: string, written: Summary): string | undefined {
  const { view, personal: { beside: writer } } = correction;
  const { key } = itemsOf(written)[0]!;
  const ended = view.hasEnded(key) ? view.find(key) : undefined;
  return correction.change(destination, (thread) => {
    const again = ended &&
      { at: timeAfter(ended.replacedBy ? [ended.replacedBy] : [], writer.now, { isStrictly: true }) };
    const dated = mapItems(
      written,
      (item) => withDetails(item, { ...detailsNow(writer, thread), ...again, ...item.details }),
    );
    const rest = removeItems(thread.summary, (item) => ended !== undefined && item.key === key);
    return { ...thread, summary: addItems(rest, dated) };
  });
}
