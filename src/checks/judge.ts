import { join } from "pathe";
import { commitStateOf } from "../git/commit_state.ts";
import type { ShellKind, SimpleCommand } from "../shell/command.ts";
import { matchesCommand } from "../shell/pattern.ts";
import { writesOf } from "../shell/writes.ts";
import type { Store } from "../store/locate.ts";
import { ifReachable } from "../util/files.ts";
import { pathFrom } from "../util/paths.ts";
import { codePaths } from "../workspace/checkout_paths.ts";
import { type Breach, breachesOfChange, breachOfCommand, type FileChange } from "./breaches.ts";
import { type Deed, deedsIn, isWatched } from "./commits.ts";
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
  const folder = pathFrom(cwd, command?.folder ?? ".");
  if (!command || !isTriggered(triggersFor(rules), command.text, `${folder}\n${command.text}`)) {
    return { breaches, edited: [] };
  }

  const { commandsIn } = await import("../shell/parse.ts");
  // A long script has thousands of commands, and few rules can be about any of them.
  const mayRun = mayRunIn(command.text);
  const forbidding = rules.filter(({ check }) => check.neverRun?.some(mayRun));
  const line = new Line(store, folder, rules, forbidding, (text) => commandsIn(text, command.shell));
  for (const each of commandsIn(command.text, command.shell)) line.read(each);
  return { breaches: [...breaches, ...line.breaches], edited: line.edited };
}

const knownTriggers = new WeakMap<readonly Rule[], ReturnType<typeof triggersOf>>();

function triggersFor(rules: readonly Rule[]): ReturnType<typeof triggersOf> {
  if (!knownTriggers.has(rules)) knownTriggers.set(rules, triggersOf(rules.map(({ check }) => check)));
  return knownTriggers.get(rules)!;
}

/** None for a file that is the memory's own, or outside the checkout. */
function changeOf(store: Store, cwd: string, { file, text, replaced }: Edit): FileChange[] {
  return codePaths(store, [file], cwd).map((path) => {
    const onDisk = (): string => {
      const absolute = join(store.checkout, path);
      return ifReachable(absolute, Deno.statSync)?.isFile ? Deno.readTextFileSync(absolute) : "";
    };
    return { path, text, replaced: () => replaced ?? onDisk() };
  });
}

/** Follows a line's commands in order, since what a commit breaks depends on what came before it. */
class Line {
  readonly breaches: Breach[] = [];
  readonly edited: string[] = [];
  /** Its edits and commands so far. */
  readonly #done: (string | SimpleCommand)[] = [];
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
    if (isCommit(words) && !this.#hasCommitted) {
      this.#hasCommitted = true;
      const earlier = deedsIn(this.store);
      this.breaches.push(...this.rules.flatMap((rule) => this.#breachesOfCommit(rule, words, earlier)));
    }
    this.#done.push(command);
  }

  #changesBy(command: SimpleCommand): FileChange[] {
    const writes = writesOf(command).slice(0, Math.max(0, MOST_WRITES - this.#writes));
    this.#writes += writes.length;
    const folder = writes.length ? command.folders.reduce((from, to) => pathFrom(from, to), this.cwd) : "";
    // Where a variable or the home folder leads isn't known.
    return writes.filter(({ path }) => !/^[$~]/.test(path)).flatMap(({ path, text, isAppended, isRemoved }) =>
      changeOf(this.store, folder, { file: path, text, replaced: isAppended ? "" : undefined })
        .map((change) => ({ ...change, isRemoved }))
    );
  }

  #breachesOfCommit(rule: Rule, commit: readonly string[], earlier: readonly Deed[]): Breach[] {
    const { runBeforeCommit = [], except = [] } = rule.check;
    if (except.some((pattern) => matchesCommand(pattern, commit))) return [];
    return runBeforeCommit.flatMap((pattern) => {
      const isRun = ({ words }: SimpleCommand): boolean => matchesCommand(pattern, words);
      const inLine = this.#done.findLastIndex((each) => typeof each !== "string" && isRun(each));
      const isEditedInLine = this.#done.slice(inLine + 1).some((each) =>
        typeof each === "string" && isWatched(rule, each)
      );
      const since = inLine < 0
        ? earlier.slice(earlier.findLastIndex(({ ran }) => ran && this.parse(ran).some(isRun)) + 1)
        : [];
      const edits = since.filter(({ edited }) => edited && isWatched(rule, edited));
      if (!isEditedInLine && !this.#isAnyUncommitted(edits)) return [];
      const act = `commits files that were edited since \`${pattern}\` last passed, so run that first`;
      return [{ rule, subject: `${pattern} ${commit.join(" ")} ${edits.at(-1)?.at}`, act }];
    });
  }

  /** What someone has committed since is no part of this commit. */
  #isAnyUncommitted(edits: readonly Deed[]): boolean {
    const files = [...new Set(edits.map(({ edited }) => edited))].slice(-MOST_WRITES);
    const state = files.length && this.store.here ? commitStateOf(this.store.here, files, edits[0]!.at) : undefined;
    return files.length > (state?.committed.length ?? 0);
  }
}

function isCommit(words: readonly string[]): boolean {
  return matchesCommand("git commit", words) && !["--dry-run", "--help", "-h"].some((option) => words.includes(option));
}
