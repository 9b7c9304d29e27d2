import { isOption, programOf } from "./command.ts";

interface Wrapper {
  /** Its options that take the next word as their value. */
  valued?: string;
  /** How many other words stand before the command. */
  operands?: number;
}

/** By their first words, the programs that run the rest of their words as a command. */
const WRAPPERS: Record<string, Wrapper> = {
  "sudo": { valued: "-u -g -h -p -C -D -R -T -U --user --group --chdir" },
  "doas": { valued: "-u -C" },
  "env": { valued: "-u -C --unset --chdir" },
  "timeout": { valued: "-k -s --kill-after --signal", operands: 1 },
  "xargs": { valued: "-a -d -E -I -L -n -P -s --max-args --max-procs --delimiter --arg-file" },
  "nice": { valued: "-n" },
  "stdbuf": { valued: "-i -o -e" },
  "time": { valued: "-f -o" },
  "exec": { valued: "-a" },
  "nohup": {},
  "command": {},
  "builtin": {},
  "npx": { valued: "-p --package" },
  "bunx": { valued: "-p --package" },
  "pnpx": {},
  "npm exec": { valued: "-p --package -w --workspace" },
  "pnpm exec": {},
  "pnpm dlx": { valued: "--package" },
  "yarn dlx": { valued: "-p --package" },
  "uv run": { valued: "--with --python -p --project --extra --group" },
  "uvx": { valued: "--with --python -p --from" },
  "poetry run": {},
  "bundle exec": {},
};
const SHELLS = ["sh", "bash", "zsh", "dash", "ksh"];

/** The words of each command that this one runs in its turn. */
export function commandsRunBy(words: readonly string[]): string[][] {
  const [program = "", second] = words;
  if (program === "find") return commandsOfFind(words);
  const operand = words.findIndex((word, i) => i > 0 && !isOption(word));
  if (/^python[\d.]*$/.test(program) && words[operand - 1] === "-m") return [words.slice(operand)];
  // With -c it is a script's text, and with -n the file is only read.
  const runsFile = SHELLS.includes(program) && operand > 0 &&
    !words.slice(1, operand).some((word) => /^-\w*[cnoO]/.test(word));
  if (runsFile) return [words.slice(operand)];
  const name = [`${program} ${second}`, program].find((each) => Object.hasOwn(WRAPPERS, each));
  // `command -v npm` only asks where it is.
  if (!name || (name === "command" && /^-\w*[vV]/.test(second ?? ""))) return [];
  const { valued = "", operands = 0 } = WRAPPERS[name]!;
  let at = name.split(" ").length;
  while (at < words.length && (isOption(words[at]!) || /^-$|^\w+=/.test(words[at]!))) {
    at += valued.split(" ").includes(words[at]!) ? 2 : 1;
  }
  const rest = words.slice(at + operands);
  return rest.length ? [rest] : [];
}

/** The text that a command runs as a script of its own, if any. `input` is its here-document. */
export function scriptRunBy(words: readonly string[], input?: string): string | undefined {
  const [program = "", ...rest] = words;
  if (program === "eval") return rest.join(" ");
  if (!SHELLS.includes(programOf(program))) return undefined;
  const isValue = (i: number): boolean => /^[-+]\w*[oO]$/.test(rest[i - 1] ?? "");
  const first = rest.findIndex((word, i) => !isOption(word) && !isValue(i));
  const options = first < 0 ? rest : rest.slice(0, first);
  if (options.some((option) => /^-[a-zA-Z]*c/.test(option))) return rest[first];
  return first < 0 ? input : undefined;
}

function commandsOfFind(words: readonly string[]): string[][] {
  const commands: string[][] = [];
  let current: string[] | undefined;
  for (const word of words) {
    if (word === ";" || word === "+") current = undefined;
    else if (current) current.push(word);
    else if (/^-(?:exec|ok)(?:dir)?$/.test(word)) commands.push(current = []);
  }
  return commands.filter(({ length }) => length);
}
