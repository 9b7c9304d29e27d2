import type { ShellKind } from "../shell/command.ts";
import { ifReachable } from "../util/files.ts";
import { isOnOtherShare, pathFrom } from "../util/paths.ts";

/** For an agent whose one shell tool is whatever the system has. */
export const NATIVE_SHELL: ShellKind = Deno.build.os === "windows" ? "powershell" : "posix";

/** Enough for any command that is about particular files. */
const MAX_WORDS = 60;
const WORD = /"([^"\n]*)"|'([^'\n]*)'|((?:\\ |[^\s"'`;&|<>()=,])+)/g;

/** The files that a shell command names and that exist. */
export function filesInCommand(command: string, cwd = "."): string[] {
  const words = [...command.slice(0, 4_000).matchAll(WORD)]
    .map(([, double, single, bare]) => double ?? single ?? bare!.replaceAll("\\ ", " "));
  const files = new Set<string>();
  let folder = cwd;
  for (const [i, word] of words.slice(0, MAX_WORDS).entries()) {
    if (words[i - 1] === "cd") folder = pathFrom(folder, word);
    // Compilers and test runners name a place as `file:line` or `file::test`.
    const path = pathFrom(folder, word.replace(/(?<=..):[:\d].*$/, ""));
    if (word.startsWith("-") || isOnOtherShare(cwd, path)) continue;
    if (ifReachable(path, Deno.statSync)?.isFile) files.add(path);
  }
  return [...files];
}
