import { loose, oneLine } from "../util/text.ts";

export const SECTION_KEYS = ["decisions", "constraints", "state", "open-questions", "next-steps"] as const;
export type SectionKey = typeof SECTION_KEYS[number];

export const SECTION_TITLES: Record<SectionKey, string> = {
  "decisions": "Decisions",
  "constraints": "Constraints",
  "state": "State",
  "open-questions": "Open questions",
  "next-steps": "Next steps",
};

const SPELLINGS = new Map<string, SectionKey>([
  ...SECTION_KEYS.map((key): [string, SectionKey] => [key.replace("-", " "), key]),
  ["contraintes", "constraints"],
  ["etat", "state"],
  ["questions ouvertes", "open-questions"],
  ["prochaines etapes", "next-steps"],
]);

/** The section that a heading's words name, whatever their case, accents, emphasis or trailing colon. */
export function sectionKeyOf(title: string): SectionKey | undefined {
  return SPELLINGS.get(title.toLowerCase()) ?? SPELLINGS.get(oneLine(loose(title).replace(/[-_*:#]/g, " ")));
}

export function isSectionKey(name: string): name is SectionKey {
  return Object.hasOwn(SECTION_TITLES, name);
}

/** Decisions and constraints: never dropped silently, and carried to the parent by a merge. */
export function isLasting(name: string): boolean {
  return name === "decisions" || name === "constraints";
}

/** Free text and unknown headings are inherited too. */
export function isInherited(name: string): boolean {
  return isLasting(name) || !isSectionKey(name);
}
