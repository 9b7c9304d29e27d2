import { isOption, type SimpleCommand } from "./command.ts";

/** A file that a command writes or removes, as its words name it. */
export interface ShellWrite {
  path: string;
  /** It may be a folder, with all that is in it. */
  isRemoved?: boolean;
  /** The new text, where the line itself has that. */
  text?: string;
  isAppended?: boolean;
}

export function writesOf({ words, outputs, input }: SimpleCommand): ShellWrite[] {
  const [program = "", ...rest] = words[0] === "git" && /^(?:rm|mv)$/.test(words[1] ?? "") ? words.slice(1) : words;
  const operands = rest.filter((word) => word && !isOption(word));
  const printed = /^(?:echo|printf)$/.test(program) ? operands.join(" ").replaceAll("\\n", "\n") : undefined;
  const text = program === "cat" ? input : printed;
  return [...outputs.map((output) => ({ ...output, text })), ...writesBy(program, rest, operands, input)];
}

function writesBy(program: string, args: readonly string[], operands: readonly string[], input?: string): ShellWrite[] {
  switch (program) {
    case "rm":
      return operands.map((path) => ({ path: path.replace(/(?<=^|\/)\*$/, "."), isRemoved: true }));
    case "tee":
      return operands.map((path) => ({ path, text: input, isAppended: args.includes("-a") }));
    case "sed":
      return args.some((word) => /^-[a-zA-Z]*i|^--in-place/.test(word))
        ? filesOfSed(args).map((path) => ({ path }))
        : [];
    case "cp":
    case "mv": {
      const named = args.indexOf("-t");
      const target = (named < 0 ? operands.at(-1) : args[named + 1]) ?? "";
      const sources = operands.filter((path) => path !== target);
      const targets = targetsOf(sources, target);
      const removed = program === "mv" ? sources.map((path) => ({ path, isRemoved: true })) : [];
      return sources.length ? [...targets.map((path) => ({ path })), ...removed] : [];
    }
    default:
      return [];
  }
}

/** The target may be a file or a folder, unless its name or the number of sources tells. */
function targetsOf(sources: readonly string[], target: string): string[] {
  const inside = sources.map((path) => `${target}/${path.replace(/\/$/, "").split("/").at(-1)!.replace(/^\.$/, "*")}`);
  if (sources.length > 1 || /(?:^|\/)\.{0,2}$/.test(target)) return inside;
  return /[^/]\.\w{2,}$/.test(target) ? [target] : [target, ...inside];
}

/** Its script is the value of an option, or else its first other word. */
function filesOfSed(args: readonly string[]): string[] {
  const takesScript = (word = ""): boolean => /^-[a-zA-Z]*[ef]$|^--(?:expression|file)$/.test(word);
  const operands = args.filter((word, i) => word && !isOption(word) && !takesScript(args[i - 1]));
  return args.some((word) => takesScript(word) || word.startsWith("--expression=")) ? operands : operands.slice(1);
}
