import { loose } from "../../util/text.ts";
import { type ParsedMarkdown, tableIn, withoutEmphasis } from "./parsed_markdown.ts";

export type RecordStatus = "accepted" | "proposed" | "rejected" | "deprecated" | "superseded";

/** Patterns for text in lower case without accents. */
const WORDS: Record<RecordStatus, string> = {
  superseded:
    "super[sc]ee?ded|replaced|remplacee?|ersetzt|abgelost|reemplazad|sustituid|substituid|заменен|置換|置き換え|取代",
  deprecated:
    "deprecated|obsolet|retired|outdated|archived|reverted|inactive|veraltet|depreci|устарел|廃止|非推奨|废弃|弃用",
  rejected:
    "rejected|declined|withdrawn|abandoned|not accepted|rejete|refuse|abgelehnt|rechazad|rejeitad|отклонен|却下|拒绝",
  proposed:
    "propos|draft|pending|open|wip|review|discussion|deferred|vorgeschlagen|entwurf|propuest|предложен|提案|提议",
  accepted: "accept|approv|adopt|active|decided|implemented|done|final|agreed|amended|complete|akzeptiert|angenommen|" +
    "aceptad|aceit|aprovad|aprobad|принят|承認|採用|採択|接受|采纳",
};
const ANY_WORD = new RegExp(
  Object.entries(WORDS).map(([status, words]) => `(?<${status}>(?<![a-z])(?:${loose(words)}))`).join("|"),
  "g",
);
export const STATUS = /^(?:status|state|statut|etat|estado|stato|статус|ステータス|状態|状态)$/;
export const DATE = /^(?:(?:decision )?date|decided(?: on)?|created|datum|fecha|data|дата|日付|日期)$/;
const PARTLY = /partial|partly|in part\b|parts? of/i;
const OTHER_RECORD = /\[.*|\b(?:super[sc]ee?des|replaces|amend(?:s|ed by)|relates|see)\b.*/i;
const LEAD_IN = /^\P{L}*(?:this \w+ (?:is|has been) )?(?:now |later |then )?/iu;
const SUPERSEDES = /\b(?:super[sc]ee?des|replaces|remplace|reemplaza a|substitui)\b(.*)/i;

/** A heading's or a label's words, for comparing. */
export function labelOf(text: string): string {
  return loose(text).normalize().replace(/[^\p{L}]+/gu, " ").trim();
}

/** All that a record says of itself, as lines of `label: value`, wherever and however that was written. */
export function headerFactsOf({ fields, chapters }: ParsedMarkdown, isBody: (title: string) => boolean): string[] {
  const firstOfBody = chapters.findIndex(({ title, level }) => level > 1 && isBody(title));
  const stated = chapters.flatMap(({ title, blocks }, i) => {
    const label = labelOf(title);
    const lines = blocks.filter((block) => !/^(?:```|~~~)/.test(block)).flatMap(linesIn);
    if (STATUS.test(label) || DATE.test(label) || /^super[sc]ede/.test(label)) {
      // A status in bold reads as a heading of its own.
      const below = chapters[i + 1]?.trail.at(-2) === title ? [chapters[i + 1]!.title] : [];
      return [...lines, ...below].flatMap((line) => [`${label}: ${line}`, line]);
    }
    const isHead = i < (firstOfBody < 0 ? 3 : firstOfBody) || /^(?:links|related|more information|meta)/.test(label);
    return isHead ? [title, ...lines] : [];
  });
  return [...[...fields].map(([key, value]) => `${key.replace(/[-_]/g, " ")}: ${value}`), ...stated];
}

export function valuesOf(facts: readonly string[], label: RegExp): string[] {
  return facts.flatMap((fact) => {
    const [, name = "", value] = /^([^:：]{1,40})[:：]\s*(.+)$/.exec(fact) ?? [];
    return value && label.test(labelOf(name)) ? [value] : [];
  });
}

/** A record with no status was decided. Undefined for a status that we don't know. */
export function recordStatusOf(facts: readonly string[]): RecordStatus | undefined {
  const isReplaced = (fact: string): boolean =>
    /^\W*(?:status\W*)?(?:this \w+ (?:is|was|has been) )?(?:super[sc]ee?ded|replaced) ?by\b.*(?:\d|\.md)/i.test(fact);
  if (facts.some((fact) => isReplaced(fact) && !PARTLY.test(fact))) return "superseded";
  const statuses = valuesOf(facts, STATUS);
  const steps = statuses.flatMap((status) => status.replace(OTHER_RECORD, "another").split(/→|->|[,;(]|\. | [-–—] /))
    .filter((step) => !PARTLY.test(step) || !/super[sc]/i.test(step))
    .filter((step) => !/by\W*(?:none|n\/a)?\W*$|\b(?:was|previously|formerly)\b/i.test(step))
    // A later step of a history opens with its status. Any other sentence only explains.
    .flatMap((step, i) => standingsIn(i ? step.replace(LEAD_IN, "").split(" ")[0]! : step).slice(0, 1));
  const ended = steps.findLast((step) => step !== "accepted" && step !== "proposed");
  const found = ended ?? (steps.includes("accepted") ? "accepted" : steps[0]) ?? standingsIn(statuses[0] ?? "")[0];
  if (statuses.some((status) => PARTLY.test(status)) && !steps.length) return "accepted";
  return statuses.length ? found : "accepted";
}

/** A template lists the statuses to choose from. */
export function offersStatuses(facts: readonly string[]): boolean {
  return valuesOf(facts, STATUS).some((status) => /[|/]/.test(status) && new Set(standingsIn(status)).size > 2);
}

/** The records that this one says it replaces wholly, each as a file's name or a number. */
export function replacedIn(facts: readonly string[]): (string | number)[] {
  const claims = facts.filter((fact) =>
    !PARTLY.test(fact) && /^\W*(?:stat|super[sc]|replaces|remplace|this (?:adr|record|decision) )/i.test(fact)
  );
  return claims.flatMap((fact): (string | number)[] => {
    const named = SUPERSEDES.exec(fact)?.[1]?.split(/;|\b(?:amend|relate|see|refine|extend|super[sc])/i)[0] ?? "";
    const files = named.match(/[^\s/([]+\.md\b/g);
    const numbers = /^\W*(?:(?:adr)?[\s#-]*\d+\b(?![-/.]\d)(?:\W|and)*)+/i.exec(named)?.[0].match(/\d+/g);
    return files ?? [...numbers ?? [], ...named.match(/(?<=\badr[\s#-]?)\d+/gi) ?? []].map(Number);
  });
}

function standingsIn(text: string): RecordStatus[] {
  return [...loose(text).matchAll(ANY_WORD)]
    .map(({ groups }) => Object.keys(WORDS).find((status) => groups![status]) as RecordStatus);
}

/** A table may have its labels down the side or along the top. */
function linesIn(block: string): string[] {
  const plain = withoutEmphasis(block.replace(/~~[^~]*~~/g, ""));
  const table = tableIn(plain);
  if (!table) return plain.split(/\n|<br ?\/?>| [|·] (?=\w+:)/).map((line) => line.replace(/^[\s>+•-]+/, "").trim());
  const [header = [], ...rows] = table;
  const isAlongTop = header.length > 2 ||
    header.every((cell) => STATUS.test(labelOf(cell)) || DATE.test(labelOf(cell)));
  return isAlongTop
    ? rows.flatMap((row) => row.map((cell, i) => `${header[i]}: ${cell}`))
    : table.map(([label = "", value]) => `${label.replace(/:$/, "")}: ${value}`);
}
