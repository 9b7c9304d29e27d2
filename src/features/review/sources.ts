import { join } from "pathe";
import { isReminder } from "../../context/guidance.ts";
import { entriesOn, JOURNAL, journalFileAt, SPOKEN } from "../../session/journal/entries.ts";
import { localPath } from "../../store/local.ts";
import { LIFETIME_MS, localFiles } from "../../store/retention.ts";
import { statOf, textOf } from "../../util/files.ts";
import { compare } from "../../util/text.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { INSTRUCTION_FILES } from "../projects/instruction_files.ts";
import type { Utterance } from "./instructions.ts";

const COMMAND = /^\s*(?:tm:|\/[\w:-]+(?:\s|$))/i;

/** What the user has said in this project, as far back as the journal goes. */
export function utterancesIn(workspace: Workspace, now: number): Utterance[] {
  const files = localFiles(localPath(workspace.store, JOURNAL)).filter(({ at }) => at > now - LIFETIME_MS);
  return files.sort((a, b) => compare(a.path, b.path)).flatMap(({ path }) => {
    const conversation = journalFileAt(path)?.conversation ?? path;
    return entriesOn(textOf(path), SPOKEN)
      .filter(({ thread }) => !thread.includes("/") || thread.startsWith(workspace.keyOf("")))
      .filter(({ text }) => !COMMAND.test(text) && !isReminder(text))
      .map(({ at, text }) => ({ conversation, at, text }));
  });
}

/** The paragraphs and list entries of what agents are given besides the threads. */
export function instructionTexts({ store, project }: Workspace): string[] {
  const folders = [...new Set([store.checkout, store.root, join(store.root, project.folder ?? "")])];
  const paths = folders.flatMap((folder) => [
    ...INSTRUCTION_FILES.map((name) => join(folder, name)),
    ...localFiles(join(folder, ".claude/rules")).map(({ path }) => path),
  ]);
  const texts = paths.filter((path) => statOf(path)?.isFile).map((path) => textOf(path) ?? "");
  return [project.systemContext, ...texts].flatMap((text) => text.split(/\n(?=\s*(?:\n|[-*+#|]|\d+[.)]))/));
}
