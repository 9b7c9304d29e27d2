/** One simple command of a line, as it would run. */
export interface SimpleCommand {
  /** Without their quotes. The first is the program's bare name. */
  words: string[];
  /** The folders that `cd` has gone to before it, in order. */
  folders: string[];
  /** The files that its redirections write. */
  outputs: { path: string; isAppended: boolean }[];
  /** What a here-document or a here-string gives it. */
  input?: string;
}

export type ShellKind = "posix" | "powershell";

/** However it is called: by a path, with Windows' ending, or with a package's version. */
export function programOf(word: string): string {
  const name = word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1);
  return name.replace(/\.(?:exe|cmd|bat)$/i, "").replace(/(?<=.)@[^@]*$/, "");
}

export function isOption(word: string): boolean {
  return /^-[^\s]/.test(word) && !/\s/.test(word.split("=")[0]!);
}

/** The words of a pattern or of a line with no other syntax, without their quotes. */
export function plainWords(text: string): string[] {
  const words = text.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}
