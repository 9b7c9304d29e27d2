import { join } from "pathe";
import { Problem } from "../../util/problem.ts";
import type { ManagedFile } from "./managed_file.ts";
import { readSettingsText } from "./settings.ts";

/** A file in an agent's folder that `setup` writes whole. It is ours if it has `mark` in it. */
export class OwnFile implements ManagedFile {
  readonly path: string;

  constructor(dir: string, readonly name: string, private readonly mark: string) {
    this.path = join(dir, name);
  }

  isThere(): boolean {
    return readSettingsText(this.path)?.includes(this.mark) ?? false;
  }

  /** Whether it is still to be written. One of the user's own in its place is not written over. */
  lacks(wanted: string): boolean {
    const text = readSettingsText(this.path);
    if (!text?.trim() || text.includes(this.mark)) return text !== wanted;
    throw new Problem(`${this.path} was not written by \`threadmind setup\`.`, "Rename it, and run this again.");
  }

  withoutOurs(text: string): string {
    return text.includes(this.mark) ? "" : text;
  }
}
