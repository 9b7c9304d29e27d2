import { stemmer } from "stemmer";
import { loose } from "../util/text.ts";

/** One word of a text. */
export interface Word {
  /** In lower case, as it was written. */
  plain: string;
  /** The form that its inflections share. */
  term: string;
  /** A whole identifier or file name. Its parts follow it as words of their own. */
  isName?: boolean;
}

const ASCII_RUN = /[a-zA-Z0-9]+(?:[-_.][a-zA-Z0-9]+)*/g;
const NOT_ASCII_OR_SYMBOL = /[^\x00-\x7f\xa0-\xa7\xb0\xb1\xb7\xd7\u2000-\u2027\u2190-\u23ff\u2500-\u2775]/;
const JOINT = /[-_.]|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;
const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]/;
const OTHER_SCRIPT = /(?<=[a-z\d])(?=[\u0e00-\ud7a3])|(?<=[\u0e00-\ud7a3])(?=[a-z])/i;
const LONGEST_RUN = 200;
const MAX_REMEMBERED = 30_000;

/** By script: a letter of it, and the endings or beginnings that its words change. */
const INFLECTIONS: [RegExp, RegExp][] = [
  [
    /[а-я]/,
    /(?<=...)(?:[иа]?я?м[иі]|[ое]го|[ое]му|[аяие]ть(?:ся)?|[аеуяи]?[ею]т(?:ся)?|[ое]в|ів|[аяоеыи][мх]|[аеиоуыэюяьії]+)$/,
  ],
  [/[α-ω]/, /(?<=...)[αεηιουω]+[ςσν]?$/],
  [/[\u0621-\u064a]/, /^(?:[وفبك]?ال|لل)(?=...)|(?<=...)(?:ات|ون|ين|ة|ه)$/g],
  [/[\u05d0-\u05ea]/, /^[והבלמש]+(?=...)|(?<=...)(?:ים|ות|ה|ת)$/g],
  [/[\u0900-\u097f]/, /(?<=..)[\u0901\u0902\u093e-\u094c]+$/],
];
const KOREAN_ENDING =
  /(?<=..)(?:[하했합한해할함되된됩됐될돼입이]|시[키켜]).*$|(?<=.)들?(?:에서|에게|으로|부터|까지|처럼|보다|[은는이가을를의에와과도만로])[는도만의]?$/;

const remembered = new Map<string, Word[]>();
let segmenter: Intl.Segmenter | undefined;

/** The words of a text, in any script. */
export function wordsIn(text: string): Word[] {
  const runs = (NOT_ASCII_OR_SYMBOL.test(text) ? runsInAnyScript(text) : text.match(ASCII_RUN)) ?? [];
  if (remembered.size > MAX_REMEMBERED) remembered.clear();
  const words: Word[] = [];
  const add = (word: Word): number => words.push(word);
  runs.forEach((run) => {
    if (!remembered.has(run)) remembered.set(run, wordsOfRun(run));
    remembered.get(run)!.forEach(add);
  });
  return words;
}

/** Only making a pattern with Unicode's classes takes a millisecond, so it waits until a text needs it. */
function runsInAnyScript(text: string): string[] | null {
  return text.normalize("NFKC").match(/[\p{L}\p{N}\p{M}]+(?:[-_.][\p{L}\p{N}\p{M}]+)*/gu);
}

function wordsOfRun(run: string): Word[] {
  if (/^[A-Za-z][a-z]{0,30}$/.test(run)) return [wordOf(run)];
  if (UNSPACED.test(run)) return run.slice(0, 10 * LONGEST_RUN).split(OTHER_SCRIPT).flatMap(segmented);
  if (run.length > LONGEST_RUN) return [];
  const parts = run.split(JOINT).flatMap((part) => part.split(OTHER_SCRIPT)).filter(Boolean);
  if (parts.length === 1 || /[\uac00-\ud7a3]/.test(run)) return parts.map(wordOf);
  // However it is joined, it is the same name: `retryQueue`, `retry_queue`, `retry-queue`.
  const plain = parts.join("").toLowerCase();
  return [
    { plain, term: run.includes(".") ? run.toLowerCase() : stemOf(plain, Infinity), isName: true },
    ...parts.map(wordOf),
  ];
}

function segmented(part: string): Word[] {
  if (!UNSPACED.test(part)) return wordsOfRun(part);
  segmenter ??= new Intl.Segmenter("und", { granularity: "word" });
  // Hiragana alone is grammar, and after a kanji it is a verb's ending.
  return [...segmenter.segment(part)].map(({ segment }) => ({
    plain: segment,
    term: segment.replace(/[\u3040-\u309f]+$/, ""),
  }))
    .filter(({ term }) => /[\p{L}\p{N}]/u.test(term));
}

function wordOf(written: string): Word {
  const plain = written.toLowerCase();
  return { plain, term: stemOf(plain, 7) };
}

/** Cutting a long word short does for languages that have no rules here. */
function stemOf(word: string, longest: number): string {
  if (/^[a-z]+$/.test(word)) return stemmer(word).slice(0, longest);
  if (/\d/.test(word)) return word;
  if (/[\uac00-\ud7a3]/.test(word)) return word.replace(KOREAN_ENDING, "");
  const bare = loose(word);
  if (/^[a-z]+$/.test(bare)) return stemOf(bare, longest);
  const [, endings] = INFLECTIONS.find(([letter]) => letter.test(bare)) ?? [];
  return (endings ? bare.replace(endings, "") : bare).slice(0, longest - 1);
}
