import { dirname, join } from "pathe";
import { entriesOf, removeIfPresent, statOf, textOf } from "../../util/files.ts";
import { conform, parseJson } from "../../util/json.ts";
import { replaceFile } from "../../util/replace_file.ts";
import type { SetupStep } from "./installer.ts";
import type { ManagedFile, SettingsFile } from "./managed_file.ts";
import type { OwnFile } from "./own_file.ts";
import { readSettingsText, type Settings, writeSettingsText } from "./settings.ts";

/** A file's text as uninstalling leaves it, and as we left it. */
const FILE = { hadFile: true, before: "", after: "" };
const RECORD = { files: [{ name: "", ...FILE }], folders: [""], rules: [""], statusLine: "" };

/** The files that `setup` changed, the folders that it made, and the permission rules and status line that it added. */
export type UndoRecord = typeof RECORD;

/** An agent's folder in the user's home, where every change of ours is recorded so that it can be undone. */
export class AgentFolder {
  private readonly ownDir: string;
  private readonly recordPath: string;

  /** `hasHooks` tells that what is there is from an earlier `setup` when there is no record, as with copied dotfiles. */
  constructor(
    private readonly dir: string,
    private readonly files: ManagedFile[],
    private readonly hasHooks: () => boolean,
  ) {
    this.ownDir = join(dir, "threadmind");
    this.recordPath = join(this.ownDir, "setup.json");
  }

  isSetUp(): boolean {
    return statOf(this.recordPath) !== undefined || this.hasHooks();
  }

  /** A step that changes some settings, or none if they are as wanted. */
  planChange(
    file: SettingsFile,
    change: (settings: Settings) => Settings,
    step: Omit<SetupStep, "run">,
  ): SetupStep[] {
    if (!file.lacks(change)) return [];
    return [{ ...step, run: () => this.write(file, (text) => file.edited(text, change)) }];
  }

  /** A step that writes a file of our own, or none if it is as wanted. */
  planFile(file: OwnFile, text: string, step: Omit<SetupStep, "run">): SetupStep[] {
    return file.lacks(text) ? [{ ...step, run: () => this.write(file, () => text) }] : [];
  }

  write(file: ManagedFile, change: (text: string) => string, added: Partial<UndoRecord> = {}): void {
    const path = join(this.dir, file.name);
    const after = change(readSettingsText(path) ?? "");
    const before = this.restored(file);
    const record = this.record();
    const entry = { name: file.name, hadFile: before !== undefined, before: before ?? "", after };
    const files = [...record.files.filter(({ name }) => name !== file.name), entry];
    const made = [dirname(file.name), "."].filter((folder) => !statOf(join(this.dir, folder)));
    const folders = [...new Set([...made, ...record.folders])];
    // The copy of the settings can hold keys, so only the user may read it.
    replaceFile(this.recordPath, JSON.stringify({ ...record, ...added, files, folders }), { mode: 0o600 });
    writeSettingsText(path, after);
  }

  planUninstall(): SetupStep[] {
    if (!this.isSetUp()) return [];
    const steps = this.files.flatMap((file): SetupStep[] => {
      const path = join(this.dir, file.name);
      const restored = this.restored(file);
      if (restored === readSettingsText(path)) return [];
      const description = restored === undefined ? `Delete ${path}` : `Remove what setup added to ${path}`;
      return [{ description, run: () => this.restore(file) }];
    });
    if (!statOf(this.ownDir)) return steps;
    return [...steps, { description: `Delete ${this.ownDir}`, run: () => this.removeFolders() }];
  }

  restore(file: ManagedFile): void {
    const path = join(this.dir, file.name);
    const text = this.restored(file);
    if (text !== undefined) writeSettingsText(path, text);
    else if (statOf(path)) removeIfPresent(path);
  }

  record(): UndoRecord {
    const stored = conform(parseJson(textOf(this.recordPath) ?? ""), { ...RECORD, ...FILE });
    const { hadFile, before, after, ...record } = stored;
    // Earlier releases wrote a record for one file, with no list and no name.
    if (after && !record.files.length) record.files.push({ name: "settings.json", hadFile, before, after });
    return record;
  }

  /** What the file would hold without us. Undefined if it would not be there. */
  private restored(file: ManagedFile): string | undefined {
    const path = join(this.dir, file.name);
    const text = readSettingsText(path);
    if (text === undefined) return undefined;
    const entry = this.record().files.find(({ name }) => name === file.name);
    if (!entry) {
      const rest = file.withoutOurs(text, this.hasHooks() ? "" : text);
      return rest === "" && text !== "" ? undefined : rest;
    }
    const canGoBack = text === entry.after && !file.isObsolete?.(entry.before);
    const rest = canGoBack ? entry.before : file.withoutOurs(text, entry.before);
    const isOnlyOurs = !entry.hadFile && /^\s*(?:\{\s*\}\s*)?$/.test(rest) && !Deno.lstatSync(path).isSymlink;
    return isOnlyOurs ? undefined : rest;
  }

  private removeFolders(): void {
    const { folders } = this.record();
    removeIfPresent(this.ownDir);
    for (const folder of folders.map((name) => join(this.dir, name))) {
      if (!entriesOf(folder).length) removeIfPresent(folder);
    }
  }
}
