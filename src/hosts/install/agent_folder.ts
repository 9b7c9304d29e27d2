import { dirname, join } from "pathe";
import { entriesOf, removeIfPresent, statOf, textOf } from "../../util/files.ts";
import { conform, parseJson } from "../../util/json.ts";
import { replaceFile } from "../../util/replace_file.ts";
import type { SetupStep } from "./installer.ts";
import type { ManagedFile, SettingsFile } from "./managed_file.ts";
import { readSettingsText, type Settings, writeSettingsText } from "./settings.ts";

/** For each file, its text as we left it and as uninstalling leaves it; and the folders that we made. */
const RECORD = { files: [{ name: "", hadFile: true, before: "", after: "" }], folders: [""] };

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

  write(file: ManagedFile, change: (text: string) => string): void {
    const path = join(this.dir, file.name);
    const after = change(readSettingsText(path) ?? "");
    const before = this.restored(file);
    const record = this.record();
    const entry = { name: file.name, hadFile: before !== undefined, before: before ?? "", after };
    const files = [...record.files.filter(({ name }) => name !== file.name), entry];
    const made = [dirname(file.name), "."].filter((folder) => !statOf(join(this.dir, folder)));
    const folders = [...new Set([...made, ...record.folders])];
    // The copy of the settings can hold keys, so only the user may read it.
    replaceFile(this.recordPath, JSON.stringify({ ...record, files, folders }), { mode: 0o600 });
    writeSettingsText(path, after);
  }

  planUninstall(): SetupStep[] {
    if (!this.isSetUp()) return [];
    const steps = this.files.flatMap((file): SetupStep[] => {
      const path = join(this.dir, file.name);
      const restored = this.restored(file);
      if (restored === readSettingsText(path)) return [];
      if (restored === undefined) return [{ description: `Delete ${path}`, run: () => removeIfPresent(path) }];
      const run = (): void => writeSettingsText(path, this.restored(file) ?? "");
      return [{ description: `Remove what setup added to ${path}`, run }];
    });
    if (!statOf(this.ownDir)) return steps;
    return [...steps, { description: `Delete ${this.ownDir}`, run: () => this.removeFolders() }];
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
    const rest = text === entry.after ? entry.before : file.withoutOurs(text, entry.before);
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

  private record(): typeof RECORD {
    return conform(parseJson(textOf(this.recordPath) ?? ""), RECORD);
  }
}
