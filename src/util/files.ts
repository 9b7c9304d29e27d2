import { canBePath } from "./file_names.ts";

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
  return canBePath(path) ? ifPresent(() => Deno.statSync(path)) : undefined;
}

/** As `ifPresent`, for a path that anyone may have written: a closed folder or a loop of links hides what is there. */
export function ifReachable<T>(path: string, operation: (path: string) => T): T | undefined {
  try {
    return canBePath(path) ? ifPresent(() => operation(path)) : undefined;
  } catch (error) {
    if (error instanceof Deno.errors.PermissionDenied || (error as { code?: string }).code === "ELOOP") {
      return undefined;
    }
    throw error;
  }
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
