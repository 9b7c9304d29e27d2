import { ifPresent } from "../util/files.ts";

/**
 * Git's output, or undefined if it failed or isn't installed. Without `--no-optional-locks` a read could take
 * `index.lock` and fail the user's own commit. Callers put stored text only after `--`.
 */
export function git(cwd: string, ...args: string[]): string | undefined {
  const result = ifPresent(() =>
    new Deno.Command("git", { args: ["--no-optional-locks", ...args], cwd, stdin: "null", stderr: "null" }).outputSync()
  );
  return result?.success ? new TextDecoder().decode(result.stdout) : undefined;
}

/** The records of a git command run with `-z`, in which paths are taken literally. */
export function gitRecords(cwd: string, command: string, ...args: string[]): string[] | undefined {
  return git(cwd, "--literal-pathspecs", command, "-z", ...args)?.split("\0").filter(Boolean);
}
