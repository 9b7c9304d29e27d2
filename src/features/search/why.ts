import { join } from "pathe";
import { goneRemark, libraryOf, withSoundIndex } from "../../context/recall.ts";
import { recallForFiles, recallForText } from "../../view/recall.ts";
import { isSectionKey } from "../../markdown/sections.ts";
import type { Caller } from "../../session/caller.ts";
import type { Session } from "../../session/session.ts";
import { statOf } from "../../util/files.ts";
import { fileMeantBy } from "../../workspace/described_files.ts";
import { inProject } from "../../workspace/open.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export interface Reason {
  text: string;
  section: string;
  date: string | null;
  author: string | null;
  thread: string;
  paths: readonly string[];
  remarks: string[];
  /** The items that it superseded. */
  replaced: string[];
}

const MAX_SHOWN = 14;

/** What would be recalled for a file or for some words, whatever a conversation has been given already. */
export function why(caller: Caller, subject: string): Reason[] {
  return inProject(
    caller,
    (workspace, session) => withSoundIndex(workspace, () => reasonsFor(workspace, session, subject)),
  );
}

function reasonsFor(workspace: Workspace, session: Session, subject: string): Reason[] {
  const library = libraryOf(workspace, session);
  const file = fileMeantBy(workspace.store, subject, session.caller.cwd);
  const byFile = file ? recallForFiles(library, [file], () => "") : [];
  const isThere = file && statOf(join(workspace.store.checkout, file));
  const found = byFile.length || (isThere && /[./]/.test(subject)) ? byFile : recallForText(library, subject);
  return found.slice(0, MAX_SHOWN).map((each): Reason => {
    const { text, section, details, thread, isOpenElsewhere } = each;
    const older = details.supersedes?.flatMap((key) => library.slotsOf(key).slice(0, 1)) ?? [];

    return {
      text,
      section: isSectionKey(section) ? section : "text",
      date: details.at ?? null,
      author: details.author ?? null,
      thread: details.thread ?? thread.id,
      paths: details.paths ?? [],
      remarks: [isOpenElsewhere ? "still open elsewhere" : "", goneRemark(workspace, each) ?? ""].filter(Boolean),
      replaced: older.map(({ shelf, index }) => shelf.cardOf(index).text),
    };
  });
}
