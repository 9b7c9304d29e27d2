import { Option } from "commander";
import { SECTION_KEYS, type SectionKey } from "../markdown/sections.ts";
import { rememberForMe } from "../features/correct/remember.ts";
import { save as saveSummary } from "../features/save/save.ts";
import { type Audience, AUDIENCES, isPersonal } from "../model/audience.ts";
import type { Check } from "../model/check.ts";
import { mayBeId } from "../model/naming.ts";
import { audienceOption, checkIsUsersOwn, command, print, repeated, terminalCaller, textFrom } from "./terminal.ts";

interface Options extends Check {
  section?: SectionKey;
  replace?: boolean;
  remove?: string[];
  supersedes?: string[];
  threadOnly?: boolean;
  thread?: string;
  path?: string[];
  for?: Audience;
  findBy?: string;
  until?: string;
}

export const save = command(
  "save",
  "Add to a section of a summary or, with no section, rewrite the summary",
  'save --section decisions "Use SQLite: one server, no operations"',
  'save --section constraints --for me "Answer me in German"',
  'save --section constraints --never-run "git push --force" "Never force-push"',
  'save --remove "Use SQLite"',
  'save --find-by "choosing a database" k3x9a2m',
  "save - < summary.md",
)
  .argument("[text...]", "Markdown, or - to read it from stdin; put -- before text that starts with a hyphen")
  .addOption(new Option("-s, --section <name>", "append to this section").choices(SECTION_KEYS))
  .option("--replace", "replace the section instead")
  .option("--remove <text>", "take out the item that has this id or text (repeatable)", repeated)
  .option("--supersedes <text>", "it replaces the item that has this id or text (repeatable)", repeated)
  .option("--thread-only", "it holds in this thread and below, and no merge carries it")
  .option("-t, --thread <id>", "default: the active thread")
  .option("--path <file>", "a file, folder or glob that it is about, from the repository's top (repeatable)", repeated)
  .addOption(
    audienceOption("whom it is for, or where the item whose id is the text moves; default: team", AUDIENCES).conflicts(
      "threadOnly",
    ),
  )
  .option("--find-by <text>", "the tasks or symptoms that should bring it up, or the item whose id is the text")
  .option("--until <day>", "the last day that it holds, as YYYY-MM-DD")
  .option("--never-run <command>", "check: stop this command (repeatable)", repeated)
  .option("--never-edit <glob>", "check: stop an edit of these files (repeatable)", repeated)
  .option("--never-write <text>", "check: stop an edit that adds this text (repeatable)", repeated)
  .option("--run-before-commit <command>", "check: stop a commit until this has passed (repeatable)", repeated)
  .option("--except <command-or-glob>", "what the check lets pass after all (repeatable)", repeated)
  .option("--strict", "only the user can let a call pass the check")
  .action(async (words: string[], given: Options) => {
    const { replace, thread, path, neverRun, neverEdit, neverWrite, runBeforeCommit, except, strict, ...options } =
      given;
    const check = { neverRun, neverEdit, neverWrite, runBeforeCommit, except, strict };
    const content = await textFrom(words);
    if (content === undefined && !options.remove && !path) save.error("error: give the text to save, or --remove");
    if (content) checkIsUsersOwn(options.for);
    if (isPersonal(options.for) && mayBeId(content ?? "") && !options.findBy && !Object.values(check).some(Boolean)) {
      return print(await rememberForMe(terminalCaller(), options.for, content!));
    }
    const request = { ...options, content, replaceSection: replace, threadId: thread, paths: path, check };
    print(await saveSummary(terminalCaller(), request));
  });
