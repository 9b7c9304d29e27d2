import { join } from "pathe";
import { variable } from "../util/environment.ts";
import { ifPresent, statOf } from "../util/files.ts";
import { canonical } from "../util/paths.ts";

/**
 * Without `--no-optional-locks` a read could take `index.lock` and fail the user's own commit. The user's settings must
 * not add lines to what we parse.
 */
const OPTIONS = [
  "--no-optional-locks",
  "-c",
  "log.showSignature=false",
  "-c",
  "log.follow=false",
  "-c",
  "color.ui=never",
];

/** Git's output, or undefined if it failed or isn't installed. Callers put stored text only after `--`. */
export function git(cwd: string, ...args: string[]): string | undefined {
  const result = ifPresent(() => gitCommand(cwd, args, { stdin: "null", stderr: "null" }).outputSync());
  return result?.success ? new TextDecoder().decode(result.stdout) : undefined;
}

/** The records of a git command run with `-z`, in which paths are taken literally. */
export function gitRecords(cwd: string, command: string, ...args: string[]): string[] | undefined {
  return git(cwd, "--literal-pathspecs", command, "-z", ...args)?.split("\0").filter(Boolean);
}

export function gitCommand(cwd: string, args: readonly string[], options: Deno.CommandOptions): Deno.Command {
  return new Deno.Command("git", { args: [...OPTIONS, ...args], cwd, env: locationFor(cwd), ...options });
}

/** GIT_DIR may be relative to our own folder, or, inside one of git's hooks, name another checkout than the one meant. */
function locationFor(top: string): Record<string, string> {
  const given = variable("GIT_DIR");
  if (!given) return {};
  return { GIT_DIR: statOf(join(top, ".git")) ? join(top, ".git") : canonical(given), GIT_WORK_TREE: top };
}
