import { Command, InvalidArgumentError, Option } from "commander";
import { callerWithDefaults } from "../hosts/base_caller.ts";
import { DEFAULT_HOST, HOSTS } from "../hosts/registry.ts";
import type { Audience } from "../model/audience.ts";
import type { Caller } from "../session/caller.ts";
import { Problem } from "../util/problem.ts";
import { printable, unicodeEscape } from "../util/text.ts";
import { visibleText } from "../util/visible.ts";

/** A terminal is no conversation: it gets the thread that a new one would. */
export function terminalCaller(): Caller {
  const { host, hostNamed, clock, homes, defaults } = callerWithDefaults(DEFAULT_HOST);
  return { host, hostNamed, clock, homes, cwd: Deno.cwd(), defaults, isUser: !isAgentShell() };
}

export function isAgentShell(): boolean {
  return HOSTS.some((host) => host.surroundings("command").isAgentShell);
}

/** An agent's shell doesn't tell whether a person is there, or whether a subagent is using it. */
export function checkIsUsersOwn(audience: Audience | undefined): void {
  if (audience !== "me-everywhere" || !isAgentShell()) return;
  throw new Problem(
    "An agent's shell can't add to what holds in every project. Nothing was changed.",
    "Use memory_save, or run this in a terminal of your own.",
  );
}

export function audienceOption(description: string, choices: readonly Audience[]): Option {
  return new Option("--for <whom>", description).choices(choices);
}

export function command(name: string, description: string, ...examples: string[]): Command {
  const lines = examples.map((example) => `  threadmind ${example}`).join("\n");
  return new Command(name).description(description).addHelpText("after", `\nExample:\n${lines}`);
}

/** Everything that reaches the terminal passes through here, so stored text can't drive it. */
export function print(text: string, paint: (line: string) => string = (line) => line): void {
  const safe = visibleText(printable(text));
  const isColoured = Deno.stdout.isTerminal() && !Deno.env.get("NO_COLOR");
  console.log("%s", isColoured ? safe.split("\n").map(paint).join("\n") : safe);
}

export function printJson(value: unknown): void {
  // Escaped, what `print` would take out stays in the data.
  const escaped = (run: string): string =>
    visibleText(printable(run)) === run ? run : run.split("").map(unicodeEscape).join("");
  print(JSON.stringify(value, null, 2).replace(/[^\x00-\x7e]+/g, escaped));
}

export const colour = {
  bold: (text: string): string => `\x1b[1m${text}\x1b[22m`,
  dim: (text: string): string => `\x1b[2m${text}\x1b[22m`,
  red: (text: string): string => `\x1b[31m${text}\x1b[39m`,
  green: (text: string): string => `\x1b[32m${text}\x1b[39m`,
  yellow: (text: string): string => `\x1b[33m${text}\x1b[39m`,
};

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text.trim())) throw new InvalidArgumentError("It must be a whole number above 0.");
  return Number(text);
}

/** Gathers an option that may be given several times. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Text given as words, or `-` for standard input. */
export async function textFrom(words: readonly string[]): Promise<string | undefined> {
  if (words.length === 1 && words[0] === "-") {
    return decoded(await new Response(Deno.stdin.readable).arrayBuffer());
  }
  return words.length ? words.join(" ") : undefined;
}

function decoded(input: ArrayBuffer): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(input);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new Problem(
      "The input is not UTF-8 text. It may be UTF-16, which Windows PowerShell writes.",
      "Convert it to UTF-8, and try again.",
    );
  }
}

/** Colours a line that is marked `+` or `-`. */
export function paintChange(line: string): string {
  return /^ *\+ /.test(line) ? colour.green(line) : /^ *- /.test(line) ? colour.red(line) : line;
}

/** Asks on a terminal. Elsewhere there is no one to ask, and the answer is `otherwise`. */
export function agrees(question: string, otherwise = false): boolean {
  return Deno.stdin.isTerminal() ? confirm(printable(question)) : otherwise;
}
