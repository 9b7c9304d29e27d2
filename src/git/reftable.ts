import { statOf, textOf } from "../util/files.ts";
import { git } from "./run.ts";

/** A repository that keeps its refs in a reftable leaves this branch in HEAD, and no file for a ref or its log. */
export const PLACEHOLDER_BRANCH = ".invalid";

/** Where a checkout and its repository are. */
export interface GitFolders {
  top: string;
  gitDir: string;
  /** Shared by all the worktrees of a repository. */
  commonDir: string;
}

/** By checkout, what git has said since its tables last changed. */
const said = new Map<string, { tables: string; answers: Map<string, string | undefined> }>();

export function hasReftable({ commonDir }: GitFolders): boolean {
  return statOf(`${commonDir}/reftable`) !== undefined;
}

/** The lines of a git command that reads only refs. Every change to one adds a table, so until then git is asked once. */
export function askReftable({ top, gitDir, commonDir }: GitFolders, ...args: string[]): string[] {
  const tables = [gitDir, commonDir].map((dir) => textOf(`${dir}/reftable/tables.list`)).join();
  if (said.get(top)?.tables !== tables) said.set(top, { tables, answers: new Map() });
  const { answers } = said.get(top)!;
  const question = args.join(" ");
  answers.set(question, answers.get(question) ?? git(top, ...args));
  return answers.get(question)?.split("\n").filter(Boolean) ?? [];
}

/** Every branch, here and on the remotes, with its commit and the ref that it stands for, if any. */
export function tableRefs(folders: GitFolders): Map<string, { commit?: string; target?: string }> {
  const format = "--format=%(refname) %(objectname) %(symref)";
  return new Map(
    askReftable(folders, "for-each-ref", format, "refs/heads", "refs/remotes").map((line) => {
      const [ref = "", commit, target] = line.split(" ");
      return [ref, { commit, target }];
    }),
  );
}
