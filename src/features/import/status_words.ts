import { loose } from "../../util/text.ts";

export type Status = "accepted" | "proposed" | "rejected" | "deprecated" | "superseded";

/** The starts of words, in lower case and without accents. */
const WORDS: Record<Status, string> = {
  superseded:
    "super[sc]ee?ded|replaced|remplacee?|ersetzt|abgelost|reemplazad|sustituid|substituid|заменен|置換|置き換え|取代",
  deprecated: "deprecated|obsolet|retired|outdated|archived|reverted|reversed|revoked|rescinded|inactive|historical|" +
    "no longer (?:appl\\w+|valid|current|relevant|holds|active|in (?:use|force|effect))|" +
    "veraltet|depreci|устарел|廃止|非推奨|废弃|弃用",
  rejected: "rejected|declined|withdrawn|abandoned|cancell?ed|not (?:accepted|adopted)|" +
    "rejete|refuse|abgelehnt|rechazad|rejeitad|отклонен|却下|拒绝",
  proposed: "propos(?!al (?:is|was|has))|draft|pending|open|wip|review|discussion|deferred|postponed|on hold|" +
    "vorgeschlagen|entwurf|propuest|предложен|提案|提议",
  accepted: "accept|approv|adopt|active|decided|implemented|done|final|agreed|amended|complete|akzeptiert|angenommen|" +
    "resolved|confirmed|ratified|enforced|shipped|in (?:force|effect)|aceptad|aceit|aprovad|aprobad|принят|承認|採用|採択|接受|采纳|通过|完成",
};
const PATTERNS = Object.entries(WORDS).map(([status, words]) => `(?<${status}>${loose(words)})`);
const ANY_WORD = new RegExp(`(?<![a-z])(?:${PATTERNS.join("|")})\\p{L}{0,4}(?![a-z])`, "u");

/** A word for a status, with the text around it in lower case. */
export interface StatusWord {
  status: Status;
  before: string;
  after: string;
}

export function firstStatusWord(text: string): StatusWord | undefined {
  const plain = loose(text);
  const match = ANY_WORD.exec(plain);
  if (!match) return undefined;
  const status = Object.keys(WORDS).find((each) => match.groups![each]) as Status;
  return { status, before: plain.slice(0, match.index), after: plain.slice(match.index + match[0].length) };
}

/** For a text that is only such a word, with perhaps a date or a number. */
export function soleStatus(text: string): Status | undefined {
  const word = firstStatusWord(text);
  return word && !/\p{L}/u.test(word.before + word.after) ? word.status : undefined;
}

export function hasEnded(status?: string): boolean {
  return status === "rejected" || status === "deprecated" || status === "superseded";
}
