import { Command, CommanderError, Option } from "commander";
import { DEFAULT_HOST, HOSTS } from "../hosts/registry.ts";
import { onLockWait } from "../store/lock.ts";
import { explain, isReadOnly, Problem } from "../util/problem.ts";
import { printable } from "../util/text.ts";
import { VERSION } from "../util/version.ts";
import { brief } from "./brief.ts";
import { check } from "./check.ts";
import { abandon, done } from "./close.ts";
import { context } from "./context.ts";
import { retract, undo } from "./correct.ts";
import { create } from "./create.ts";
import { diff } from "./diff.ts";
import { digest } from "./digest.ts";
import { doctor } from "./doctor.ts";
import { forget } from "./forget.ts";
import { history } from "./history.ts";
import { importCommand } from "./import.ts";
import { include } from "./include.ts";
import { init } from "./init.ts";
import { items } from "./items.ts";
import { link } from "./link.ts";
import { merge } from "./merge.ts";
import { restore } from "./restore.ts";
import { reviewCommand } from "./review.ts";
import { save } from "./save.ts";
import { search } from "./search.ts";
import { setup } from "./setup.ts";
import { stats } from "./stats.ts";
import { switchTo } from "./switch.ts";
import { command, isAgentShell } from "./terminal.ts";
import { tidy } from "./tidy.ts";
import { tree } from "./tree.ts";
import { view } from "./view.ts";
import { whyCommand } from "./why.ts";

/** A hint names the next step as a tool; in a terminal it is a command. */
const COMMAND_FOR_TOOL: Record<string, string> = {
  context_get: "threadmind context",
  project_create: "threadmind init",
  project_list: "ls .threadmind/projects",
  project_switch: "threadmind switch --project <id>",
  section: "--section",
  thread_create: "threadmind create",
  thread_list: "threadmind tree",
};

function hostOption(): Option {
  return new Option("--host <agent>", "the agent that runs it").choices(HOSTS.map(({ name }) => name))
    .default(DEFAULT_HOST.name);
}

/** `main.ts` runs these without loading the parser. */
const DIRECT = [
  command("mcp", "Serve the memory to an MCP client on stdio", "mcp", "mcp --host codex").addOption(hostOption()),
  command("hook", "Handle an agent's hook, given its JSON on stdin", "hook session-start < payload.json")
    .argument("<event>").addOption(hostOption()),
  command("status-line", "Print the agent's status line, given its JSON on stdin", "status-line < input.json"),
];

export function program(): Command {
  const root = new Command("threadmind").description("Memory for coding agents, kept in git.").version(VERSION);
  // Otherwise a `--version` among the words to save is taken for ours.
  root.enablePositionalOptions();
  const commands = [
    init,
    tree,
    context,
    items,
    view,
    create,
    switchTo,
    link,
    include,
    save,
    undo,
    retract,
    merge,
    done,
    abandon,
    search,
    whyCommand,
    stats,
    diff,
    history,
    restore,
    forget,
    importCommand,
    reviewCommand,
    check,
    tidy,
    digest,
    setup,
    doctor,
    brief,
    ...DIRECT,
  ];
  for (const subcommand of commands) root.addCommand(subcommand);
  for (const each of [root, ...commands]) {
    each.exitOverride().showHelpAfterError("Add --help for usage.")
      .configureOutput({ outputError: (text, write) => write(printable(text)) });
  }
  for (const each of commands) {
    if (each.registeredArguments.some(({ variadic }) => variadic)) guardWords(each);
  }
  return root;
}

/** For a command that takes free text: printing help for a `-h` in that text would exit 0 with nothing done. */
function guardWords(subcommand: Command): void {
  subcommand.showHelpAfterError("Add --help for usage. Put -- before text that has a word starting with a hyphen.");
  subcommand.addHelpText("before", () => {
    const hasWords = subcommand.args.some((word) => word !== "-h" && word !== "--help");
    if (hasWords) subcommand.error("error: nothing was done, because the text has -h or --help in it");
    return "";
  });
}

/** Exits 0, 1 for a failure or 2 for misuse. */
export async function run(args: string[]): Promise<void> {
  onLockWait((notice) => console.error("%s", notice));
  try {
    await program().parseAsync(args.length ? args : ["--help"], { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) Deno.exit(error.exitCode && 2);
    console.error("%s", printable(explainInTerminal(error)));
    Deno.exit(1);
  }
}

function explainInTerminal(error: unknown): string {
  if (isReadOnly(error) && isAgentShell()) {
    return "This shell's sandbox can't write the memory, so nothing was changed. Use ThreadMind's tools, such as memory_save.";
  }
  const hint = (text: string): string => text.replace(/(?<=`)\w+(?=`)/g, (tool) => COMMAND_FOR_TOOL[tool] ?? tool);
  return explain(error instanceof Problem ? new Problem(error.message, hint(error.hint)) : error);
}
