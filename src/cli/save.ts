import { Option } from "commander";
import { SECTION_KEYS, type SectionKey } from "../markdown/sections.ts";
import { save as saveSummary } from "../features/save/save.ts";
import { command, print, repeated, terminalCaller, textFrom } from "./terminal.ts";

interface Options {
  section?: SectionKey;
  replace?: boolean;
  remove?: string[];
  supersedes?: string[];
  threadOnly?: boolean;
  thread?: string;
  path?: string[];
}

export const save = command(
  "save",
  "Add to a section of a summary or, with no section, rewrite the summary",
  'save --section decisions "Use SQLite: one server, no operations"',
  'save --remove "Use SQLite"',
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
  .action(async (words: string[], { section, replace, remove, supersedes, threadOnly, thread, path }: Options) => {
    const content = await textFrom(words);
    if (content === undefined && !remove && !path) save.error("error: give the text to save, or --remove");
    const request = {
      content,
      section,
      replaceSection: replace,
      remove,
      supersedes,
      threadOnly,
      threadId: thread,
      paths: path,
    };
    print(await saveSummary(terminalCaller(), request));
  });
