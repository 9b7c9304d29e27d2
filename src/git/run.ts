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

/**
 * A partial clone would fetch what it lacks. The second variable stops a git that is too old for the first, by allowing
 * it no transport.
 */
const OFFLINE = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" };

export const GIT_TIME_LIMIT_MS = 5_000;
/** Once git has hung, the rest of the operation must not wait for it again. */
let hungUntil = 0;

let troubles = 0;

/** Grows whenever git could not be asked at all. What was worked out meanwhile must not be kept. */
export function gitTroubles(): number {
  return troubles;
}

/** For a question that there was no time to ask. */
export function noteUnanswered(): void {
  troubles++;
}

export interface GitResult {
  outcome: "succeeded" | "failed" | "timed out" | "not found";
  stdout: Uint8Array;
  stderr: Uint8Array;
}

/** Git's output, or undefined if it failed or isn't installed. Callers put stored text only after `--`. */
export function git(cwd: string, ...args: string[]): string | undefined {
  const { outcome, stdout } = runGit(cwd, args);
  return outcome === "succeeded" ? new TextDecoder().decode(stdout) : undefined;
}

/** The records of a git command run with `-z`, in which paths are taken literally. */
export function gitRecords(cwd: string, command: string, ...args: string[]): string[] | undefined {
  return git(cwd, "--literal-pathspecs", command, "-z", ...args)?.split("\0").filter(Boolean);
}

/** `input` must fit in a pipe, since all of it is written before any output is read. */
export function runGit(cwd: string, args: readonly string[], input?: string): GitResult {
  return noting(cwd, attempt(cwd, args, input));
}

/** For a question that may well take longer than this, with nothing wrong with git. */
export function gitWithin(milliseconds: number, cwd: string, args: readonly string[]): GitResult {
  const result = attempt(cwd, args, undefined, milliseconds);
  return result.outcome === "timed out" ? result : noting(cwd, result);
}

function noting(cwd: string, result: GitResult): GitResult {
  // A failure may well be the answer, as for a ref that isn't there. Then git still works.
  const isRefused = (): boolean =>
    result.stderr.length > 0 && attempt(cwd, ["rev-parse", "--git-dir"]).outcome !== "succeeded";
  if (result.outcome === "failed" ? isRefused() : result.outcome !== "succeeded") troubles++;
  return result;
}

function attempt(cwd: string, args: readonly string[], input?: string, limit = GIT_TIME_LIMIT_MS): GitResult {
  const nothing = { stdout: new Uint8Array(), stderr: new Uint8Array() };
  if (performance.now() < hungUntil) return { outcome: "timed out", ...nothing };

  const options = withInternalOptions(
    { args: [...OPTIONS, ...args], cwd, env: { ...OFFLINE, ...locationFor(cwd) }, stdin: "null" },
    { kTimeoutOption: limit, kInputOption: input ? new TextEncoder().encode(input) : undefined },
  );
  const startedAt = performance.now();
  const output = ifPresent(() => new Deno.Command("git", options).outputSync());
  if (!output) return { outcome: "not found", ...nothing };
  const { success, stdout, stderr } = output;
  if (success) return { outcome: "succeeded", stdout, stderr };
  if (performance.now() - startedAt < limit) return { outcome: "failed", stdout, stderr };
  if (limit >= GIT_TIME_LIMIT_MS) hungUntil = performance.now() + GIT_TIME_LIMIT_MS;
  return { outcome: "timed out", stdout, stderr };
}

/**
 * Deno can give a synchronous command a time limit and input, but offers that only through `node:child_process`, which
 * takes as long to load as Deno does to start. This passes them as that module does, under private symbols. Tests of
 * both fail if an upgrade changes their names.
 */
function withInternalOptions(options: Deno.CommandOptions, internal: Record<string, unknown>): Deno.CommandOptions {
  return new Proxy(options, {
    get: (target, key) => typeof key === "symbol" ? internal[key.description ?? ""] : Reflect.get(target, key),
  });
}

/** GIT_DIR may be relative to our own folder, or, inside one of git's hooks, name another checkout than the one meant. */
function locationFor(top: string): Record<string, string> {
  const given = variable("GIT_DIR");
  if (!given) return {};
  return { GIT_DIR: statOf(join(top, ".git")) ? join(top, ".git") : canonical(given), GIT_WORK_TREE: top };
}
