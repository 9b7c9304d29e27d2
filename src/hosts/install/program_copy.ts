import { join } from "pathe";
import { entriesOf, statOf, textOf } from "../../util/files.ts";
import { launcher, launcherName, RUN_VARIABLES, runFlags, windowsLauncher } from "../../util/launcher.ts";
import { replaceFile } from "../../util/replace_file.ts";
import { EXE } from "./places.ts";

/** Windows can't replace a program that is running, so another version has another name. */
const DENO_NAME = `deno-${Deno.version.deno}${EXE}`;

/** A folder with its own copies of a bundle and of this Deno, and a launcher for them. */
export class ProgramCopy {
  readonly launcher: string;
  private readonly deno: string;

  constructor(private readonly bundle: string, readonly dir: string) {
    this.launcher = join(dir, launcherName(Deno.build.os));
    this.deno = join(dir, DENO_NAME);
  }

  isThere(): boolean {
    return statOf(this.dir) !== undefined;
  }

  isCurrent(): boolean {
    return this.hasDeno() && textOf(this.launcher) === this.launcherText() &&
      this.scripts().every((name) => textOf(join(this.dir, name)) === textOf(join(this.bundle, name)));
  }

  /** An earlier build's chunks stay, because a server that is running may yet load one. */
  write(): void {
    if (!this.hasDeno()) replaceFile(this.deno, Deno.readFileSync(Deno.execPath()), { mode: 0o755 });
    for (const name of this.scripts()) replaceFile(join(this.dir, name), Deno.readFileSync(join(this.bundle, name)));
    replaceFile(this.launcher, this.launcherText(), { mode: 0o755 });
    this.removeOtherDenos();
    this.compileTools();
  }

  /** Fills Deno's code cache. A server that had to would keep the 40 MB that it takes, for as long as it ran. */
  private compileTools(): void {
    const tools = this.scripts().find((name) => name.startsWith("tools-"))!;
    const args = ["run", ...runFlags(), join(this.dir, tools)];
    new Deno.Command(Deno.execPath(), { args, env: RUN_VARIABLES }).outputSync();
  }

  private hasDeno(): boolean {
    return statOf(this.deno)?.size === Deno.statSync(Deno.execPath()).size;
  }

  /** The entry point is last, so that it never names a chunk that has yet to be copied. */
  private scripts(): string[] {
    const names = entriesOf(this.bundle).map(({ name }) => name);
    return [...names.filter((name) => name.endsWith(".js") && name !== "main.js"), "main.js"];
  }

  private launcherText(): string {
    return Deno.build.os === "windows" ? windowsLauncher(DENO_NAME) : launcher(this.deno);
  }

  private removeOtherDenos(): void {
    for (const { name } of entriesOf(this.dir)) {
      if (name === DENO_NAME || !/^deno(?:-\d.*)?$/.test(name)) continue;
      try {
        Deno.removeSync(join(this.dir, name));
      } catch (error) {
        // Windows can't delete one that is running. The next upgrade tries again.
        if (!(error instanceof Deno.errors.PermissionDenied)) throw error;
      }
    }
  }
}
