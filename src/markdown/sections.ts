import { loose, oneLine } from "../util/text.ts";

export const SECTION_KEYS = ["decisions", "constraints", "dead-ends", "state", "open-questions", "next-steps"] as const;
export type SectionKey = typeof SECTION_KEYS[number];

export const SECTION_TITLES: Record<SectionKey, string> = {
  "decisions": "Decisions",
  "constraints": "Constraints",
  "dead-ends": "Dead ends",
  "state": "State",
  "open-questions": "Open questions",
  "next-steps": "Next steps",
};

/** What an item of each section is called, in the order in which items are listed. */
export const KINDS: Record<SectionKey, string> = {
  "constraints": "rule",
  "state": "status",
  "open-questions": "question",
  "next-steps": "next-step",
  "decisions": "decision",
  "dead-ends": "dead-end",
};

const SPELLINGS = new Map<string, SectionKey>([
  ...SECTION_KEYS.map((key): [string, SectionKey] => [key.replace("-", " "), key]),
  ["contraintes", "constraints"],
  ["impasses", "dead-ends"],
  ["etat", "state"],
  ["questions ouvertes", "open-questions"],
  ["prochaines etapes", "next-steps"],
]);

/** Words that only decorate. Any other may change the meaning, as in "Rejected decisions". */
const DECORATION =
  /^(?:(?:\d+|the|our|key|main|major|important|core|hard|known|current|active|recent|immediate|project|design|technical|architecture|architectural) )+| (?:made|taken|log|so far)$/g;

/** The section that a heading's words name, whatever their case, accents, emphasis, emoji or decoration. */
export function sectionNamed(title: string): SectionKey | undefined {
  if (title.length > 80) return undefined;
  return SPELLINGS.get(title.toLowerCase()) ??
    SPELLINGS.get(oneLine(loose(title).replace(/[^\p{L}\p{N}]/gu, " ")).replace(DECORATION, ""));
}

/** The lasting section that a heading such as "Constraints (staging)" is a part of. */
export function sectionQualifiedBy(title: string): SectionKey | undefined {
  const key = sectionNamed(/^([^()]+)\(.+\)\W*$/.exec(title)?.[1] ?? "");
  return key && isLasting(key) ? key : undefined;
}

export function isSectionKey(name: string): name is SectionKey {
  return Object.hasOwn(SECTION_TITLES, name);
}

/** Decisions, constraints and dead ends: never dropped silently, and carried to the parent by a merge. */
export function isLasting(name: string): boolean {
  return name === "decisions" || name === "constraints" || name === "dead-ends";
}

/** Free text and unknown headings are inherited too. */
export function isInherited(name: string): boolean {
  return isLasting(name) || !isSectionKey(name);
}

/** What one item of a section is called in a message. */
export function itemNoun(section: string): string {
  return isSectionKey(section) ? section.replace("-", " ").replace(/s$/, "") : "text";
}

export function kindOf(section: string): string {
  return isSectionKey(section) ? KINDS[section] : "text";
}
