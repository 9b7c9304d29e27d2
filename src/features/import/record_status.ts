import { excerpt, loose } from "../../util/text.ts";
import { LINK, plainInline } from "./plain_inline.ts";
import { STATUS, valuesOf } from "./record_facts.ts";
import { firstStatusWord, hasEnded, soleStatus, type Status } from "./status_words.ts";
import { isOnlyInPart } from "./supersession.ts";

export type Standing = Status | "unclear" | "template";

const SENTENCE_END = /\n|[.!。](?:\s|$)|;/;
const CLAUSE_END = /→|=>|->|[,()]| [-–—] | (?:but|and) /i;
/** What may come before a status in a clause that states it, as in "Note: this decision has since been". */
const LEAD_IN = new RegExp(
  "^(?:\\P{L}|已|(?:status|note|warning|important|caution|danger|attention|info|updated?|it|this(?: \\w+){0,3}?" +
    "(?= is| was| has)|is|was(?<=\\w was)|has|been|now|later|then|since|fully|and|but)(?!\\p{L}))*$",
  "u",
);
/** What may follow it. A noun may not, as in "Rejected alternatives". */
const SEQUEL =
  /^(?:[^\p{L}:]*$|\s*:?\s*[\d⟦]|\s*(?:by|on|in|at|as|after|because|due|since|for|with|per|following|see|par|por|durch|von)\b)/u;
const NOTHING = /^\s*(?:by|on)?\W*(?:none|n\/a|no|false|null|nothing|tbd)?\W*$/;
const NOT_YET = /\b(?:not|never|awaiting|needs?|to be|for|if|once|until)\b/;
/** A title may use any other word for a proposal in its usual sense. */
const DRAFT = /draft|wip|proposed/i;

/**
 * Where a record stands, by what it states and by the marks on its title and its folders. One that says nothing was
 * decided. An end counts wherever it is stated, unless the record contradicts it.
 */
export function standingOf(facts: readonly string[], marks: readonly Status[]): Standing {
  const values = valuesOf(facts, STATUS);
  const stated = values.flatMap((value) => stepsIn(value, true));
  const banners = facts.filter((fact) => !valuesOf([fact], STATUS).length && !values.some((v) => v.includes(fact)))
    .flatMap((fact) => stepsIn(fact, false).filter((step) => step !== "proposed" || isDraftBanner(fact)))
    .filter((step) => step !== "accepted" && step !== "template");
  const steps = [...stated, ...banners].filter((step) => step !== "template");
  if (stated.includes("template") && !steps.length) return "template";
  if (steps.includes("superseded")) return "superseded";
  const ended = steps.findLast(hasEnded);
  if (ended === "rejected" && stated.lastIndexOf("accepted") > steps.lastIndexOf(ended)) return "unclear";
  const end = ended ?? marks.find(hasEnded);
  if (end) return end;
  if (steps.includes("unclear") || (values.length > 0 && !steps.length)) return "unclear";
  const isDraft = [...banners, ...marks].includes("proposed");
  if (steps.includes("accepted")) return isDraft ? "unclear" : "accepted";
  return steps.length || isDraft ? "proposed" : "accepted";
}

/** Why a record that stands so is left out. */
export function reasonFor(standing: Standing, facts: readonly string[]): string {
  if (standing === "template") return "a template";
  if (standing === "proposed") return "only proposed";
  if (standing !== "unclear") return standing;
  const [value] = valuesOf(facts, STATUS);
  if (!value || firstStatusWord(value)) return "its status is unclear";
  return `its status, "${excerpt(value.replace(LINK, "$1"))}", is not one we know`;
}

/** A status that stands apart in a title, as in "Queue (superseded)" or "DRAFT: Queue". */
export function marksInTitle(title: string): Status[] {
  const plain = plainInline(title).replace(LINK, "$1");
  if (title.includes("~~") && !/\p{L}{4}/u.test(plain)) return ["deprecated"];
  const parts = plain.replace(/^\p{Lu}{5,}(?= \p{Lu}\p{Ll})/u, "$&:").split(/[()[\]:：|]|\s[-–—]+\s/).filter((part) =>
    /\p{L}/u.test(part)
  );
  if (parts.length < 2) return [];
  return parts.flatMap((part) => {
    const status = soleStatus(part.replace(/\b(?:by|in favou?r of)\b.*/i, ""));
    return status && (status !== "proposed" || DRAFT.test(part)) ? [status] : [];
  });
}

/** The statuses that folders are named for, as `rejected` or `archived-adrs`. */
export function marksInFolders(folders: readonly string[] = []): Status[] {
  return folders.flatMap((name) => {
    const words = loose(name).split(/\P{L}+/u).filter((word) => !/^(?:adrs?|decisions?|records?|)$/.test(word));
    const statuses = words.flatMap((word) => /^(?:old|archives?)$/.test(word) ? "deprecated" : soleStatus(word) ?? []);
    if (statuses.length < words.length) return [];
    return statuses.filter((status) => status !== "proposed" || /draft|wip|propos|pending/i.test(name));
  });
}

function isDraftBanner(fact: string): boolean {
  return DRAFT.test(fact) && !/\d|\bby\b/i.test(fact);
}

/** The statuses that a text goes through. Each sentence counts for as long as its clauses state one. */
function stepsIn(text: string, isLabelled: boolean): Standing[] {
  const steps: Standing[] = [];
  let isOpening = isLabelled;
  for (const sentence of text.replace(LINK, "⟦⟧").replace(/\[(?!!)[^\]]*\d[^\]]*\]/g, "⟦⟧").split(SENTENCE_END)) {
    for (const clause of sentence.split(CLAUSE_END).filter((each) => /\p{L}/u.test(each))) {
      const step = offeredIn(clause) ?? (isOpening ? openingStatus(clause) : laterStatus(clause));
      isOpening &&= step === "template";
      const isAmended = step === "superseded" && isOnlyInPart(sentence);
      if (step) steps.push(isAmended ? "accepted" : step);
      // An aside, such as who accepted it and when, doesn't end a history.
      else if (clause.trim().split(" ").length > 2) break;
    }
  }
  return steps;
}

/** A template lists the statuses to choose from. */
function offeredIn(clause: string): Standing | undefined {
  const choices = clause.split(/[|/]| or /).map((choice) => firstStatusWord(choice)?.status).filter(Boolean);
  const { size } = new Set(choices);
  if (size > 2) return "template";
  return size === 2 && !choices.includes("superseded") && laterStatus(clause.split(/[|/]| or /)[0]!)
    ? "unclear"
    : undefined;
}

/** The first words after the label "Status" can be about nothing else. */
function openingStatus(clause: string): Standing | undefined {
  const word = firstStatusWord(clause.replace(/\b(?:super[sc]ee?des|replaces|amends)\b.*/i, ""));
  if (!word) return undefined;
  if (NOT_YET.test(word.before) && word.status !== "proposed") return "unclear";
  const isReplacedSince = word.status === "accepted" &&
    /\b(?:super[sc]ee?ded|replaced) by\W*(?:adr|\d|⟦)/.test(word.after);
  return isReplacedSince ? "superseded" : word.status;
}

function laterStatus(clause: string): Standing | undefined {
  if (/\b(?:super[sc]ee?des|replaces) this(?: adr| record| decision| one)?\W*$/i.test(clause)) return "superseded";
  const word = firstStatusWord(clause);
  if (!word || word.before.length > 100 || !LEAD_IN.test(word.before)) return undefined;
  const isEmptyField = /:|^\s*by\b/.test(word.after) && !word.after.includes("⟦") && NOTHING.test(word.after);
  if (isEmptyField) return undefined;
  // "Rejected for its cost" and "Rejected: Kafka" may be about the record, or about an alternative.
  const hasReason = /^\s*(?:because|due|for|as|with|since|in favou?r of this)\b/.test(word.after);
  if (word.status === "rejected" && hasReason && !word.before.includes("this")) return "unclear";
  if (SEQUEL.test(word.after)) return word.status;
  return hasEnded(word.status) && /^\s*:/.test(word.after) ? "unclear" : undefined;
}
