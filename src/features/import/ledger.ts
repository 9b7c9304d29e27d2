import { join } from "pathe";
import { readRaw, writeStored } from "../../store/files.ts";
import { noteId, timeInId } from "../../store/note_file.ts";
import { entriesOf } from "../../util/files.ts";
import { digest, linesOf } from "../../util/text.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Candidate } from "./items.ts";

/**
 * The digests of all that was imported and that no import has withdrawn. One with no item was retracted by someone.
 * Each import has a file of its own in git, so teammates know too, branches can't conflict, and a revert undoes it.
 */
export function importedBefore(workspace: Workspace): Set<string> {
  const known = new Set<string>();
  for (const name of ledgerFiles(workspace)) {
    for (const line of linesOf(readRaw(workspace.store, join(ledgerFolder(workspace), name)) ?? "")) {
      if (line.startsWith("+")) known.add(line.slice(1));
      else known.delete(line.slice(1));
    }
  }
  return known;
}

/** The ledger's entry for the details that an item was given. With it there, any that differ were changed by someone. */
export function detailsEntry({ imported, stated, until }: Candidate): string {
  return `${imported}:${digest(JSON.stringify([stated.at, stated.paths, until]))}`;
}

export function recordImport(workspace: Workspace, now: number, added: string[], withdrawn: string[]): void {
  const latest = Date.parse(timeInId(ledgerFiles(workspace).at(-1)?.replace(/\.txt$/, "") ?? "")) || 0;
  const lines = [...withdrawn.map((id) => `-${id}\n`), ...added.map((id) => `+${id}\n`)];
  const name = `${noteId(Math.max(now, latest + 1))}.txt`;
  writeStored(workspace.store, join(ledgerFolder(workspace), name), lines.join(""));
}

function ledgerFolder({ store, project }: Workspace): string {
  return join(store.dir, "imports", project.id);
}

function ledgerFiles(workspace: Workspace): string[] {
  const files = entriesOf(ledgerFolder(workspace)).filter(({ isFile, name }) => isFile && name.endsWith(".txt"));
  return files.map(({ name }) => name).sort();
}
