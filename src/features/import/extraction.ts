import { basename } from "pathe";

/** One thing that a source says, before it is masked and made an item. */
export interface SourceItem {
  section: "decisions" | "dead-ends";
  text: string;
  /** As an ISO time, if the source states one. */
  at?: string;
  /** The last day that it holds. */
  until?: string;
  /** The files that the source says it is about. */
  paths?: readonly string[];
  /** Set where the item is a digest of its file, and so must point to it. */
  isDigest?: boolean;
}

export interface SourceText {
  /** As it may be stored: from the top of the checkout, or a stand-in for a place outside it. */
  source: string;
  text: string;
  /** The names of the folders that may say how it stands, as `rejected` does. */
  folders?: readonly string[];
}

/** What an importer made of one file. */
export interface Extraction {
  source: string;
  items: SourceItem[];
  /** Why each part that has no item was left out. */
  omissions: string[];
  /** Some of it could not be read, so what it no longer seems to say may still hold. */
  isDamaged?: boolean;
}

export function leftOut(source: string, reason: string): Extraction {
  return { source, items: [], omissions: [reason] };
}

/** A file's name without its ending. */
export function stemOf(source: string): string {
  return basename(source).replace(/\.\w+$/, "");
}

const MONTHS = "january february march april may june july august september october november december".split(" ");

/** The first date in a text, as an ISO time. One such as 01/02/2024, which can be read in two ways, is none. */
export function dateIn(text = ""): string | undefined {
  const exact = /\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d)/.exec(text)?.[0];
  const time = Date.parse(exact ?? dayIn(text)?.map((part) => String(part).padStart(2, "0")).join("-") ?? "");
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}

/** Many languages name a month much as English does, but "Decisions" is not December. */
function isMonth(name: string, word: string): boolean {
  return name.startsWith(word) || word.startsWith(name.slice(0, 4));
}

function dayIn(text: string): number[] | undefined {
  const yearFirst = /\b(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)/.exec(text);
  if (yearFirst) return yearFirst.slice(1).map(Number);
  const [first = 0, second = 0, year] = /\b(\d\d?)[-/.](\d\d?)[-/.](\d{4})/.exec(text)?.slice(1).map(Number) ?? [];
  if (year && (first > 12 || first === second)) return [year, second, first];
  if (year) return second > 12 ? [year, first, second] : undefined;
  const named = /(?:\b(\d\d?)\w{0,2}[ -])?\b([a-z]{3,9})\.?[ -](?:(\d\d?)\w{0,2})?,? ?(\d{4})/i.exec(text);
  const month = named ? MONTHS.findIndex((name) => isMonth(name, named[2]!.toLowerCase())) + 1 : 0;
  return named && month ? [Number(named[4]), month, Number(named[1] ?? named[3] ?? 1)] : undefined;
}
