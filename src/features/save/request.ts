import { STORED_MARK } from "../../language/framing.ts";
import { type Audience, isPersonal } from "../../model/audience.ts";
import { type Check, mayHaveCheck, readCheck } from "../../model/check.ts";
import { mayBeId } from "../../model/naming.ts";
import type { Summary } from "../../model/summary.ts";
import type { Caller } from "../../session/caller.ts";
import { masked } from "../../store/secrets.ts";
import { isRecord } from "../../util/json.ts";
import { Problem } from "../../util/problem.ts";
import { clip, excerpt, oneLine, plainText } from "../../util/text.ts";
import { dayOf } from "../../util/time.ts";
import { visibleText } from "../../util/visible.ts";
import type { Sanitizer } from "../../workspace/sanitize.ts";
import { checkMayDrop } from "../revise/revision.ts";
import { type Edit, isRewrite, replacedBy, writtenBy } from "./edit.ts";

export interface SaveRequest extends Edit {
  threadId?: string;
  /** Each names an item, in the thread or above it, by its text or by a part that only it has. */
  remove?: readonly string[];
  supersedes?: readonly string[];
  paths?: readonly string[];
  threadOnly?: boolean;
  for?: Audience;
  findBy?: string;
  until?: string;
  /** As it was given. */
  check?: unknown;
  /** Set for each of the items of a `memory_save`: what an error calls it. */
  item?: string;
}

/** A request whose texts are fit to be stored. */
export interface CheckedRequest extends SaveRequest {
  remove: readonly string[];
  supersedes: readonly string[];
  check?: Check;
  /** Its content, under the headings that it is meant for. */
  written: Summary;
  /** An id that was given in place of a text. Then the request only gives that item its `findBy` or its `check`. */
  cueFor?: string;
}

const LONGEST_CUE = 500;
const REMARKS =
  /(?:\s\[(?:not yet merged: from [^\]\n]+|by [\w.@-]+|(?:by [^;\]\n]+; )?possibly stale: [^\n]{1,200} (?:changed since|gone))\])+(?=\n|$)/g;

export function checked(caller: Caller, sanitizer: Sanitizer, given: SaveRequest): CheckedRequest {
  const names = (list: readonly string[] = []): string[] => list.map(withoutRemarks).map(masked);
  const request = {
    ...given,
    content: given.content && withoutRemarks(sanitizer.text(given.content, "The text")),
    // A refusal quotes these, and what they name was masked when it was saved.
    remove: names(given.remove),
    supersedes: names(given.supersedes?.filter((name) => name.trim())),
    threadOnly: given.for && !isPersonal(given.for) ? given.for === "task" : given.threadOnly,
    findBy: given.findBy?.trim() ? cueFrom(sanitizer.masked(given.findBy)) : undefined,
    until: given.until?.trim() ? lastDayFrom(given.until, caller.clock()) : undefined,
    check: checkFrom(given.check),
  };
  const { content, remove, supersedes, paths } = request;
  const cueFor = (request.findBy || request.check) && idIn(content);
  if (cueFor && (remove.length || supersedes.length || paths || request.until)) {
    throw new Problem(
      "An id as the text takes only findBy and check. Nothing was saved.",
      "To change more, give the item's text.",
    );
  }
  if (cueFor) return { ...request, content: undefined, cueFor, written: [] };
  if (!content?.trim() && !remove.length && !paths && !replacedBy(request).length) {
    throw new Problem("There is nothing to save.", "Give the text to add, or an item to remove.");
  }
  if (remove.length || supersedes.length || replacedBy(request).length) {
    checkMayDrop(caller, "remove, supersede, replace or rewrite");
  }
  const written = writtenBy(request);
  if (request.check) {
    checkMayHaveCheck(written.length && !isRewrite(request) ? written.map(({ section }) => section) : [""]);
  }
  return { ...request, written };
}

/** `memory_save` makes a list entry of any text. */
export function idIn(content = ""): string | undefined {
  const text = content.trim().replace(/^- /, "");
  return mayBeId(text) ? text : undefined;
}

/** An error about one of several items says which. */
export function about<T>({ item }: SaveRequest, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    throw item && error instanceof Problem ? new Problem(`${item}: ${error.message}`, error.hint) : error;
  }
}

export function checkMayHaveCheck(sections: readonly string[]): void {
  if (sections.every(mayHaveCheck)) return;
  throw new Problem("Only a rule or a dead end can have a check, so nothing was saved.", "Save it as one of those.");
}

/** A model may fill in a form's every field, and leave them all empty. */
function checkFrom(given: unknown): Check | undefined {
  const isEmpty = isRecord(given) && Object.values(given).flat().every((value) => !value);
  if (given === undefined || isEmpty) return undefined;
  const check = readCheck(given);
  if (typeof check === "string") throw new Problem(masked(`The check ${check}, so nothing was saved.`));
  if (Object.values(check).flat().every((value) => masked(String(value)) === String(value))) return check;
  throw new Problem("The check has what looks like a secret, so nothing was saved.", "Match how it begins instead.");
}

function cueFrom(text: string): string {
  return clip(oneLine(visibleText(plainText(text))), LONGEST_CUE);
}

function lastDayFrom(text: string, now: number): string {
  const [, year, month = "", day = ""] = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ]\d|$)/.exec(text.trim()) ?? [];
  const written = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  const time = Date.parse(written);
  // The 30th of February is read as a day in March.
  if (year && !Number.isNaN(time) && dayOf(time) === written) return written;
  throw new Problem(
    `"${excerpt(text, 40)}" is no date for until, so nothing was saved.`,
    `Give the last day as YYYY-MM-DD (today is ${dayOf(now)}), or leave it out.`,
  );
}

/** An agent that copies an item from its context may copy what we said beside it. */
function withoutRemarks(text: string): string {
  return text.replaceAll(STORED_MARK, "").replace(REMARKS, "");
}
