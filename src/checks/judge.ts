import { dirname, isAbsolute } from "pathe";
import { findRepo } from "../git/repo.ts";
import type { ShellKind, SimpleCommand } from "../shell/command.ts";
import { matchesCommand } from "../shell/pattern.ts";
import { writesOf } from "../shell/writes.ts";
import type { Store } from "../store/locate.ts";
import { ifReachable } from "../util/files.ts";
import { canonical, isOnOtherShare, isWithin, pathFrom } from "../util/paths.ts";
import { codePaths } from "../workspace/checkout_paths.ts";
import { type Breach, breachesOfChange, breachOfCommand, type FileChange } from "./breaches.ts";
import { breachesOfCommit, type Step } from "./commits.ts";
import type { Rule } from "./rules.ts";
import { isTriggered, mayRunIn, triggersOf } from "./triggers.ts";

/** What a tool is about to do. */
export interface Call {
  command?: { text: string; shell: ShellKind; folder?: string };
  edits?: readonly Edit[];
}

export interface Edit {
  /** As the tool has it. */
  file: string;
  text?: string;
  /** Absent if the text takes the place of the whole file. */
  replaced?: string;
}

export interface Judgement {
  breaches: Breach[];
  /** The files that its command changes, which no later hook would know of. */
  edited: string[];
}

/** Each needs a look at the disk, and no command that is about particular files has more. */
const MOST_WRITES = 300;

export async function judge(
  store: Store,
  cwd: string,
  rules: readonly Rule[],
  { command, edits = [] }: Call,
): Promise<Judgement> {
  const changes = edits.flatMap((edit) => changeOf(store, cwd, edit));
  const breaches = rules.flatMap((rule) => changes.flatMap((change) => breachesOfChange(rule, change).slice(0, 1)));
  if (!command) return { breaches, edited: [] };
  const folder = pathFrom(cwd, command.folder ?? ".");
  // A long script has thousands of commands, and few rules can be about any of them.
  const mayRun = mayRunIn(command.text);
  const forbidding = rules.filter(({ check }) => check.neverRun?.some(mayRun));
  if (!forbidding.length && !isTriggered(triggersFor(rules), command.text, `${folder}\n${command.text}`)) {
    return { breaches, edited: [] };
  }

  const { commandsIn } = await import("../shell/parse.ts");
  const line = new Line(store, folder, rules, forbidding, (text) => commandsIn(text, command.shell));
  for (const each of commandsIn(command.text, command.shell)) line.read(each);
  return { breaches: [...breaches, ...line.breaches], edited: line.edited };
}

const knownTriggers = new WeakMap<readonly Rule[], ReturnType<typeof triggersOf>>();

function triggersFor(rules: readonly Rule[]): ReturnType<typeof triggersOf> {
  if (!knownTriggers.has(rules)) knownTriggers.set(rules, triggersOf(rules.map(({ check }) => check)));
  return knownTriggers.get(rules)!;
}

/** None for a file that is the memory's own, or in no checkout of this repository. */
function changeOf(store: Store, cwd: string, { file, text, replaced }: Edit): FileChange[] {
  const absolute = pathFrom(cwd, file);
  const repo = store.here && !isOnOtherShare(store.checkout, absolute) ? findRepo(dirname(absolute)) : undefined;
  const checkout = repo && repo.commonDir === store.here!.commonDir ? repo.top : store.checkout;
  const onDisk = (): string => ifReachable(absolute, Deno.statSync)?.isFile ? Deno.readTextFileSync(absolute) : "";
  return codePaths({ checkout }, [file], cwd).map((path) => ({ path, text, replaced: () => replaced ?? onDisk() }));
}

/** Follows a line's commands in order, since what a commit breaks depends on what came before it. */
class Line {
  readonly breaches: Breach[] = [];
  readonly edited: string[] = [];
  /** Its edits and commands so far. */
  readonly #done: Step[] = [];
  #writes = 0;
  #hasCommitted = false;

  constructor(
    readonly store: Store,
    readonly cwd: string,
    readonly rules: readonly Rule[],
    readonly forbidding: readonly Rule[],
    readonly parse: (text: string) => SimpleCommand[],
  ) {}

  read(command: SimpleCommand): void {
    const { words } = command;
    this.breaches.push(...this.forbidding.flatMap((rule) => breachOfCommand(rule, words) ?? []));
    for (const change of this.#changesBy(command)) {
      this.breaches.push(...this.rules.flatMap((rule) => breachesOfChange(rule, change).slice(0, 1)));
      this.edited.push(change.path);
      this.#done.push(change.path);
    }
    if (!this.#hasCommitted && this.#isCommitHere(command)) {
      this.#hasCommitted = true;
      this.breaches.push(...breachesOfCommit(this.store, this.rules, { words, after: this.#done }, this.parse));
    }
    this.#done.push(command);
  }

  #changesBy(command: SimpleCommand): FileChange[] {
    const writes = writesOf(command).slice(0, Math.max(0, MOST_WRITES - this.#writes));
    this.#writes += writes.length;
    return writes.flatMap(({ path, text, isAppended, isRemoved }): FileChange[] => {
      const file = this.#reached([...command.folders, path]);
      if (!file) return [];
      if (isRemoved && file === this.store.checkout) return [{ path: ".", isRemoved }];
      return changeOf(this.store, this.cwd, { file, text, replaced: isAppended ? "" : undefined })
        .map((change) => ({ ...change, isRemoved }));
    });
  }

  /** Where some steps lead. Undefined if that depends on a variable or on the home folder. */
  #reached(steps: readonly string[]): string | undefined {
    return steps.reduce<string | undefined>((from, step) => {
      const path = step.replace(/^\$(?:PWD\b|\{PWD\}|\(pwd\))/, ".")
        .replace("$(git rev-parse --show-toplevel)", () => this.store.checkout);
      if (/^[$~`]/.test(path)) return undefined;
      return from || isAbsolute(path) ? pathFrom(from ?? this.cwd, path) : undefined;
    }, this.cwd);
  }

  #isCommitHere({ words, folders }: SimpleCommand): boolean {
    if (!isCommit(words)) return false;
    const folder = this.#reached([...folders, ...words[1] === "-C" ? words.slice(2, 3) : []]);
    return folder !== undefined && isWithin(this.store.checkout, canonical(folder));
  }
}

function isCommit(words: readonly string[]): boolean {
  return matchesCommand("git commit", words) && !["--dry-run", "--help", "-h"].some((option) => words.includes(option));
}
