// The only user of the shell's parser, which is a bundle of its own and is loaded only if a check could match.
import { type Command, forEachChild, parse, type Redirection, type SyntaxNode } from "unbash";
import { plainWords, programOf, type ShellKind, type SimpleCommand } from "./command.ts";
import { commandsRunBy, scriptRunBy } from "./wrappers.ts";

/** Each level of `sudo` or `bash -c` reads the rest of the line again, so their number bounds the time. */
const DEEPEST = 8;
const MOST_FOLDERS = 20;
const WRITES = [">", ">>", ">|", "&>", "&>>", "<>"];
/** A `cd` in one of these doesn't outlast it. */
const SUBSHELLS = ["Subshell", "CommandExpansion", "ProcessSubstitution"];

/** Every simple command that a line may run, in order. Text that is only data has none. */
export function commandsIn(line: string, shell: ShellKind = "posix"): SimpleCommand[] {
  const reader = new Reader();
  if (shell === "posix") reader.readScript(line, 0);
  else for (const words of splitPlainly(line)) reader.add(words, { outputs: [] }, DEEPEST - 1);
  return reader.commands;
}

class Reader {
  readonly commands: SimpleCommand[] = [];
  #folders: string[] = [];

  readScript(script: string, depth: number): void {
    this.#visit(parse(script), depth);
  }

  add([first, ...rest]: readonly string[], redirected: Pick<SimpleCommand, "outputs" | "input">, depth: number): void {
    const words = first === undefined ? [] : [programOf(first), ...rest];
    this.commands.push({ words, folders: this.#folders, ...redirected });
    const folder = /^(?:cd|pushd)$/.test(words[0] ?? "") && rest.find((word) => !word.startsWith("-"));
    if (folder) this.#folders = [...this.#folders, folder].slice(-MOST_FOLDERS);
    if (words[0] === "popd" || (words[0] === "cd" && rest[0] === "-")) this.#folders = this.#folders.slice(0, -1);
    if (depth >= DEEPEST) return;
    for (const inner of commandsRunBy(words)) this.add(inner, { outputs: [], input: redirected.input }, depth + 1);
    const script = scriptRunBy(words, redirected.input);
    if (script) this.#inSubshell(() => this.readScript(script, depth + 1));
  }

  #visit(node: SyntaxNode, depth: number): void {
    const visitChildren = (): void => forEachChild(node, (child) => this.#visit(child, depth));
    if (SUBSHELLS.includes(node.type)) this.#inSubshell(visitChildren);
    else visitChildren();
    // After its substitutions, which run first.
    if (node.type === "Command") this.add(wordsOf(node), redirectionsOf(node.redirects), depth);
    if (node.type === "Redirected") this.add([], redirectionsOf(node.redirects), depth);
  }

  #inSubshell(read: () => void): void {
    const folders = this.#folders;
    read();
    this.#folders = folders;
  }
}

function wordsOf({ name, args }: Command): string[] {
  return name ? [name.value, ...args.map((word) => word.type === "Word" ? word.value : word.text)] : [];
}

function redirectionsOf(all: readonly Redirection[]): Pick<SimpleCommand, "outputs" | "input"> {
  const outputs: SimpleCommand["outputs"] = [];
  let input: string | undefined;
  for (const each of all) {
    if (each.type === "HereDoc") input = each.body.text;
    else if (each.type === "HereString") input = each.target?.value;
    else if (each.target && WRITES.includes(each.operator)) {
      outputs.push({ path: each.target.value, isAppended: each.operator.endsWith(">>") });
    }
  }
  return { outputs, input };
}

/** PowerShell has no parser here, so its line is only cut where a command may end. */
function splitPlainly(line: string): string[][] {
  const parts = line.match(/(?:"[^"]*"|'[^']*'|[^;|&\n(){}"'])+/g) ?? [];
  return parts.map(plainWords).filter(({ length }) => length);
}
