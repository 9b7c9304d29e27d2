import { join } from "pathe";
import { textOf } from "../../util/files.ts";
import { hasOurHooks } from "./hook_entries.ts";
import { isSame, parseSettings, readSettingsText, type Settings } from "./settings.ts";
import { editedTo } from "./settings_edit.ts";

/** A file of the user's that `setup` adds to. */
export interface ManagedFile {
  /** Its path from the agent's folder. */
  name: string;
  /** The text with ours taken out. `original` is what it held before we came. */
  withoutOurs(text: string, original: string): string;
  /** Whether what it held names something that `setup` replaced, and so can't be put back as it was. */
  isObsolete?(original: string): boolean;
}

export interface Format {
  parse(text: string | undefined, path: string): Settings;
  editedTo(text: string, wanted: Settings): string;
}

export const JSON_FORMAT: Format = { parse: parseSettings, editedTo };

/** A managed file that holds settings. */
export class SettingsFile implements ManagedFile {
  readonly path: string;

  constructor(
    dir: string,
    readonly name: string,
    private readonly format: Format,
    private readonly undo: (settings: Settings, original: Settings) => Settings,
    readonly isObsolete?: (original: string) => boolean,
  ) {
    this.path = join(dir, name);
  }

  read(): Settings {
    return this.format.parse(readSettingsText(this.path), this.path);
  }

  /** Whether a change is still to be made. */
  lacks(change: (settings: Settings) => Settings): boolean {
    const settings = this.read();
    return !isSame(settings, change(settings));
  }

  edited(text: string, change: (settings: Settings) => Settings): string {
    const settings = this.format.parse(text, this.path);
    const wanted = change(settings);
    return isSame(settings, wanted) ? text : this.format.editedTo(text, wanted);
  }

  withoutOurs(text: string, original: string): string {
    return this.edited(text, (settings) => this.undo(settings, this.format.parse(original, this.path)));
  }
}

/** A file that doesn't mention them is not parsed, so that a fault in an agent that we never set up is not ours. */
export function holdsOurHooks(file: SettingsFile): boolean {
  return Boolean(textOf(file.path)?.includes(" --host ")) && hasOurHooks(file.read());
}
