import { isOption, plainWords, programOf } from "./command.ts";
import { commandsRunBy } from "./wrappers.ts";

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
  const options = optionsIn(words);
  // An option's value stands wherever the option does.
  const plain = rest.filter((word, i) => !isOption(word) && !hasValue(words, rest[i - 1] ?? "", word));
  const hasWanted = (wanted: string): boolean => {
    const [name = "", ...value] = wanted.split("=");
    return hasOption(options, wanted) || (value.length > 0 && hasValue(words, name, value.join("=")));
  };
  return beginsWith(words.slice(1), plain) && rest.filter(isOption).every(hasWanted);
}

/** Whether a command does a pattern's work, maybe among other work: `make fmt lint` and `npm run lint` both lint. */
export function includesCommand(pattern: string, words: readonly string[]): boolean {
  const written = plainWords(pattern);
  const [program = "", ...rest] = commandsRunBy(written)[0] ?? written;
  const isThere = (word: string): boolean => word === "run" || words.slice(1).some((each) => matchesWord(word, each));
  return matchesCommand(pattern, words) || (programOf(program) === words[0] && rest.every(isThere));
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

/** Which options take a value isn't known, so a word after one may be either. So may cargo's `+nightly`. */
function beginsWith(words: readonly string[], plain: readonly string[]): boolean {
  let matched = new Set([0]);
  for (const [i, word] of words.entries()) {
    if (matched.has(plain.length) || !matched.size) break;
    if (isOption(word)) continue;
    const before = words[i - 1] ?? "";
    const mayBeValue = word.startsWith("+") || (isOption(before) && !/=|^--$|^--no-/.test(before));
    const further = [...matched].filter((count) => matchesWord(plain[count]!, word)).map((count) => count + 1);
    matched = new Set([...further, ...mayBeValue ? matched : []]);
  }
  return matched.has(plain.length);
}

function optionsIn(words: readonly string[]): string[] {
  const end = words.indexOf("--");
  return words.slice(0, end < 0 ? undefined : end + 1).filter((word, i) =>
    isOption(word) && !TAKES_TEXT.test(words[i - 1] ?? "")
  );
}

function hasValue(words: readonly string[], option: string, value: string): boolean {
  return isOption(option) &&
    words.some((word, i) =>
      words[i - 1] === option ? matchesWord(value, word) : matchesWord(`${option}=${value}`, word)
    );
}

function hasOption(options: readonly string[], wanted: string): boolean {
  if (options.some((option) => matchesWord(wanted, option) || option.startsWith(`${wanted}=`))) return true;
  const letters = options.filter((option) => BUNDLE.test(option)).join("");
  return BUNDLE.test(wanted) && [...wanted].every((letter) => letters.includes(letter));
}
