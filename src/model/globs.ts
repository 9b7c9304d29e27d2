// Globs as gitignore reads them, with `{a,b}` besides. None becomes a regular expression, which stored text with many
// stars could keep busy for ever.

const MOST_BRACES = 3;
const MOST_ALTERNATIVES = 1_000;

/** An escape, a set in brackets, or any one character. */
const TOKEN = /\\.|\[[!^]?\]?(?:\[:[a-z]+:\]|\\.|[^\]\\[])*\]|./gsu;
const MEMBER = /\[:([a-z]+):\]|\\?(.)(?:-\\?(.))?/gsu;
const NAMED_SETS: Record<string, RegExp> = {
  alnum: /[a-zA-Z\d]/,
  alpha: /[a-zA-Z]/,
  blank: /[ \t]/,
  digit: /\d/,
  lower: /[a-z]/,
  punct: /[!-/:-@[-`{-~]/,
  space: /\s/,
  upper: /[A-Z]/,
  xdigit: /[\da-fA-F]/,
};

export function hasWildcard(text: string): boolean {
  return /[*?[{\\]/.test(text);
}

/**
 * Whether a glob matches a file, or a folder that the file is in. It holds in any folder, unless it has a slash before
 * its end. A slash at its end leaves out files of that name.
 */
export function matchesGlob(glob: string, file: string): boolean {
  const parts = file.split("/");
  return alternativesIn(glob).some((each) => {
    const names = each.split("/").filter(Boolean);
    const isFromTop = each.slice(0, -1).includes("/");
    return names.length > 0 &&
      matchesParts(isFromTop ? names : ["**", ...names], each.endsWith("/") ? parts.slice(0, -1) : parts);
  });
}

function alternativesIn(glob: string): string[] {
  const [first = "", ...rest] = glob.split(/(?<!\\)\{([^{}]*)\}/);
  if (rest.length > 2 * MOST_BRACES) return [glob];
  let alternatives = [first];
  for (let i = 0; i < rest.length; i += 2) {
    const endings = rest[i]!.split(",").map((choice) => choice + rest[i + 1]);
    if (alternatives.length * endings.length > MOST_ALTERNATIVES) return [glob];
    alternatives = alternatives.flatMap((start) => endings.map((ending) => start + ending));
  }
  return alternatives;
}

/** `reached` has each number of parts that the glob so far can stand for, in order. */
function matchesParts(glob: readonly string[], parts: readonly string[]): boolean {
  let reached = [0];
  for (const pattern of glob) {
    reached = pattern === "**"
      ? [...parts.keys()].filter((at) => at >= reached[0]!)
      : reached.filter((at) => at < parts.length && matchesName(pattern, parts[at]!)).map((at) => at + 1);
    if (!reached.length) return false;
  }
  return true;
}

/** Frameworks name folders `[id]`, so a set also matches its own spelling. */
function matchesName(pattern: string, name: string): boolean {
  if (!hasWildcard(pattern)) return pattern === name;
  const characters = [...name];
  let reached = [0];
  for (const token of pattern.match(TOKEN)!) {
    const spelling = [...token];
    const after = (at: number): number[] => [
      ...at < characters.length && matchesCharacter(token, characters[at]!) ? [at + 1] : [],
      ...token[0] === "[" && spelling.every((each, i) => each === characters[at + i]) ? [at + spelling.length] : [],
    ];
    const first = Math.min(...reached);
    reached = token === "*"
      ? Array.from({ length: characters.length + 1 - first }, (_, i) => first + i)
      : [...new Set(reached.flatMap(after))];
    if (!reached.length) return false;
  }
  return reached.includes(characters.length);
}

function matchesCharacter(token: string, character: string): boolean {
  if (token === "?") return true;
  if (token[0] === "\\") return token.slice(1) === character;
  if (token[0] !== "[" || token === "[") return token === character;
  const isNegated = token[1] === "!" || token[1] === "^";
  const members = [...token.slice(isNegated ? 2 : 1, -1).matchAll(MEMBER)];
  const isMember = members.some(([, name, from = "", to = from]) =>
    name ? Object.hasOwn(NAMED_SETS, name) && NAMED_SETS[name]!.test(character) : from <= character && character <= to
  );
  return isMember !== isNegated;
}
