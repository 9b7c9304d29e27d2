import { basename } from "pathe";
import { excerpt } from "../../util/text.ts";
import { LINK } from "./plain_inline.ts";

/** A record's statement that it replaces another. */
export interface Claim {
  /** The other's file name without its ending, or its number. */
  target: string | number;
  /** Its words for what it replaces, if that is not all of the other. */
  part?: string;
}

const PART = /partial|partly|\b(?:parts?|portions?|sections?|clauses?|paragraphs?|only|except)\b|§/i;
const CLAIM = new RegExp(
  String.raw`(?:^|[:,(]|[-–—] |\b(?:and|it|this|adr|record|decision) )\W*(partially |partly )?` +
    String.raw`(?:super[sc]ee?des|replaces|remplace|reemplaza a|substitui)\b(.*)`,
  "i",
);
const ANOTHER_RELATION = /\b(?:amend|relate|see\b|refine|extend|super[sc]|because\b|which\b|but\b|keeps?\b)/i;
const REFERENCE =
  /⟦(\d+)⟧|([\w.-]+)\.(?:md|rst|adoc)\b|\badr[\s#-]*(\d+)|(?<![\w.§/-])(0\d+|\d+(?=\s*(?:$|[,\]&:(]|and\b|- )))(?![\w/-])/gi;
/** Words before a reference that still mean the whole record. */
const WHOLE = /^(?:\P{L}|the|an?|all|both|and|of|in|earlier|previous|old|original|decisions?|records?|adrs?|made)*$/iu;
/** Words after one that narrow it. */
const NARROWING =
  /^\W*(?:s\b|for\b(?!.*reasons?)|on (?!\d)|regarding|concerning|as (?:to|regards|far)|with re|where|when)/i;

/** Whether a sentence that says "superseded" says it of a part. A pointer such as "see section 3" doesn't. */
export function isOnlyInPart(sentence: string): boolean {
  return PART.test(
    sentence.replace(/\b(?:see|because|which|kept|retained|for (?:hist|ref))[^]*|(?<=\d):.*/i, "").replace(
      /\(.*/,
      onlyIfNarrowing,
    ),
  );
}

/** The sentence in which a record says that a part of it was replaced. */
export function amendmentIn(facts: readonly string[]): string | undefined {
  const found = facts.flatMap(sentencesIn).find(({ text }) =>
    /\b(?:super[sc]ee?ded|replaced)\b.*\bby\b/i.test(text) && isOnlyInPart(text)
  );
  return found && quoted(found.text, found.links).replace(/^(?:status:\s*)?(?:accepted\W+)?/i, "");
}

export function claimsIn(facts: readonly string[]): Claim[] {
  return facts.flatMap(sentencesIn).flatMap(({ text, links }) => {
    const [, partly, rest] = CLAIM.exec(text) ?? [];
    const object = rest?.split(ANOTHER_RELATION)[0]?.replace(/^[\s:]+/, "") ?? "";
    const references = [...object.matchAll(REFERENCE)];
    let isAfterPart = Boolean(partly);
    return references.flatMap((match, i): Claim[] => {
      const [written, index, file, named, bare] = match;
      const previous = references[i - 1];
      const before = object.slice(previous ? previous.index + previous[0].length : 0, match.index);
      const after = object.slice(match.index + written.length, references[i + 1]?.index);
      // What stands between two references belongs to the first up to an "and", and then to the second.
      const lead = previous ? before.split(/,|\band\b/).slice(1).at(-1) ?? "" : before;
      const tail = references[i + 1] ? after.split(/,|\band\b/)[0]! : after;
      if (bare && !/^0/.test(bare) && (!WHOLE.test(lead) || PART.test(before))) return [];
      const link = index === undefined ? undefined : links[Number(index)];
      isAfterPart ||= !WHOLE.test(lead);
      const isPart = isAfterPart || NARROWING.test(tail) || isOnlyInPart(tail) ||
        (link !== undefined && isToPart(link));
      const target = link ? targetOf(link) : file ?? Number(named ?? bare);
      return [{ target, part: isPart ? quoted(object, links) : undefined }];
    });
  });
}

interface Link {
  words: string;
  address: string;
}

/** Each link becomes its number, so that nothing in a title is taken for the sentence's own words. */
function sentencesIn(fact: string): { text: string; links: Link[] }[] {
  const links: Link[] = [];
  const numbered = fact.replace(LINK, (_, words: string, address: string) => `⟦${links.push({ words, address }) - 1}⟧`);
  return numbered.split(/\n|;|\.(?:\s|$)/).map((text) => ({ text, links }));
}

function quoted(text: string, links: readonly Link[]): string {
  const plain = text.replace(/⟦(\d+)⟧/g, (_, index) => links[Number(index)]?.words ?? "");
  return excerpt(plain.includes("(") ? plain : plain.replaceAll(")", ""), 160);
}

function targetOf({ words, address }: Link): string | number {
  const name = /^([^#?]+)\.(?:md|markdown|rst|adoc|html)\b/i.exec(basename(address))?.[1];
  return name ?? Number(/\d+/.exec(words)?.[0]);
}

function isToPart({ words, address }: Link): boolean {
  return /#(?!$|decision)/.test(address) || /\bsections?\b|§/i.test(words);
}

/** A title in brackets may have any word, but "(retry section)" and "(in part)" end with theirs. */
function onlyIfNarrowing(aside: string): string {
  return /partial|partly|\bsections?\b|§|\((?:only|except|part)|(?:parts?|only)\)/i.test(aside) ? aside : "";
}
