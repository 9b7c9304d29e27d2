import { isOption, plainWords, programOf } from "./command.ts";

/** A single dash and more letters than this is one option, as in `find -delete`. */
const BUNDLE = /^-[a-zA-Z]{1,4}$/;
/** What follows these is a message or an expression, whatever it looks like. */
const TAKES_TEXT = /^(?:-[a-zA-Z]*m|--message|--title|--body)$/;

/**
 * Whether a command is one that a pattern such as `git push --force` means. The pattern's plain words must be its first
 * ones, apart from options and their values. The pattern's options may stand anywhere, bundled or not.
 */
export function matchesCommand(pattern: string, words: readonly string[]): boolean {
  const [program = "", ...rest] = plainWords(pattern);
  if (!words.length || !matchesWord(programOf(program), words[0]!)) return false;
  const { wanted = [], plain = [] } = Object.groupBy(rest, (word) => isOption(word) ? "wanted" : "plain");
  const options = optionsIn(words);
  return beginsWith(words.slice(1), plain) && wanted.every((option) => hasOption(options, option));
}

/** `*` stands for any characters of the word. */
export function matchesWord(pattern: string, word: string): boolean {
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined) return word === first;
  if (!word.startsWith(first)) return false;
  let at = first.length;
  for (const piece of rest) {
    at = word.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return word.length - last.length >= at && word.endsWith(last);
}

/** Which options take a value isn't known, so a word after one may be either. */
function beginsWith(words: readonly string[], plain: readonly string[]): boolean {
  let matched = new Set([0]);
  for (const [i, word] of words.entries()) {
    if (matched.has(plain.length) || !matched.size) break;
    if (isOption(word)) continue;
    const before = words[i - 1] ?? "";
    const mayBeValue = isOption(before) && !/=|^--$|^--no-/.test(before);
    const further = [...matched].filter((count) => matchesWord(plain[count]!, word)).map((count) => count + 1);
    matched = new Set([...further, ...mayBeValue ? matched : []]);
  }
  return matched.has(plain.length);
}

function optionsIn(words: readonly string[]): string[] {
  const end = words.indexOf("--");
  return words.slice(0, end < 0 ? undefined : end).filter((word, i) =>
    isOption(word) && !TAKES_TEXT.test(words[i - 1] ?? "")
  );
}

function hasOption(options: readonly string[], wanted: string): boolean {
  if (options.some((option) => matchesWord(wanted, option) || option.startsWith(`${wanted}=`))) return true;
  const letters = options.filter((option) => BUNDLE.test(option)).join("");
  return BUNDLE.test(wanted) && [...wanted].every((letter) => letters.includes(letter));
}
