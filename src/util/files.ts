/** The result of a file operation, or undefined if the file isn't there. Any other failure is thrown. */
export function ifPresent<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) return undefined;
    throw error;
  }
}

export function statOf(path: string): Deno.FileInfo | undefined {
  return ifPresent(() => Deno.statSync(path));
}

export function textOf(path: string): string | undefined {
  return ifPresent(() => Deno.readTextFileSync(path));
}

export function entriesOf(dir: string): Deno.DirEntry[] {
  return ifPresent(() => [...Deno.readDirSync(dir)]) ?? [];
}

export function removeIfPresent(path: string): void {
  ifPresent(() => Deno.removeSync(path, { recursive: true }));
}

export function withFile<T>(path: string, options: Deno.OpenOptions, use: (file: Deno.FsFile) => T): T {
  const file = Deno.openSync(path, options);
  try {
    return use(file);
  } finally {
    file.close();
  }
}
