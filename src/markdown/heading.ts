import { loose, oneLine } from "../util/text.ts";
import { type Block, boldWords } from "./blocks.ts";
import { isLasting, type SectionKey, sectionNamed, sectionQualifiedBy } from "./sections.ts";

export interface Heading extends Block {
  readonly level: number;
  readonly title: string;
  /** A section key, or `#` and its words. Two headings under one parent with the same name are the same. */
  readonly name: string;
  /** The section that it opens, if it opens one. */
  readonly opens?: SectionKey;
  /** The summary's own title, which says nothing of what is under it. */
  readonly isTitle?: boolean;
}

export function newHeading(title: string, level: number): Block {
  return { kind: "heading", source: `${"#".repeat(level)} ${title}` };
}

/** The chain of headings after this one, given the chain before it. */
export function chainAfter(chain: readonly Heading[], block: Block, isTitle: boolean): Heading[] {
  const { kind, source, position } = block;
  const { level = boldLevel(chain), title } = headingWords(source);
  const above = chain.filter((heading) => heading.level < level);
  const key = sectionNamed(title);
  // Under `## Decisions`, `### State` is about some state, and `### Constraints` has constraints.
  const isSubHeading = key && level > 2 && !isLasting(key) && above.some(({ opens }) => opens) && !boldWords(source);
  const opens = isSubHeading ? undefined : key ?? sectionQualifiedBy(title);
  const name = opens && key ? key : `#${loose(oneLine(title))}`;
  return [...above, { kind, source, position, level, title, name, opens, isTitle }];
}

/** A bold line has no level of its own. */
export function headingWords(source: string): { level?: number; title: string } {
  const [, marks, rest] = /^ {0,3}(#{1,6})(?!#)([^\n]*)$/.exec(source) ?? [];
  if (marks) return { level: marks.length, title: rest!.replace(/[ \t]#+[ \t]*$/, "").trim() };
  const lastBreak = source.lastIndexOf("\n");
  if (lastBreak < 0) return { title: (boldWords(source) ?? source).trim() };
  return { level: source.includes("=", lastBreak) ? 1 : 2, title: oneLine(source.slice(0, lastBreak)) };
}

/** Beside the last bold heading or the section that it follows; else under the heading that it follows. */
function boldLevel(chain: readonly Heading[]): number {
  const sibling = chain.findLast(({ source }) => boldWords(source)) ?? chain.at(-1);
  return Math.max(2, sibling?.opens ? sibling.level : (sibling?.level ?? 0) + 1);
}
