import assert from "node:assert/strict";
import { reusable } from "./reusable.ts";

let conversations = 0;

/** What a new conversation is given. */
export async function startIn(folder) {
  const { context } = await folder.hook("session-start", { session_id: `new-${++conversations}`, source: "startup" });
  return context;
}

/** The thread that a new conversation starts on. */
export async function threadAtStart(folder) {
  return /thread ([\w-]+)[^,]*, ~\d+ tokens\.$/.exec(await startIn(folder))[1];
}

/** Project `app`, committed on the trunk, with one decision. */
export const project = reusable((folder, ...flags) => {
  folder.init(...flags);
  folder.tm("save", "-s", "decisions", "Use SQLite");
  folder.commit();
});

/** A new branch, with a thread of the same name that holds this summary, committed. */
export const branchWith = reusable((folder, name, summary, ...flags) => {
  folder.git("switch", "-qc", name);
  folder.tm("create", name, ...flags);
  folder.tm("save", summary);
  folder.commit();
});

/** Merges a branch into the trunk as a hosting site would, and stays there. */
export function mergeBranch(folder, name, way = "squash", { keep = false } = {}) {
  if (way === "rebase") folder.git("rebase", "-q", "main", name);
  folder.git("switch", "-q", "main");
  const flag = { squash: "--squash", "merge commit": "--no-ff" }[way] ?? "--ff-only";
  folder.git("merge", "-q", "--no-edit", flag, name);
  if (way === "squash") folder.commit();
  if (!keep) folder.git("branch", "-qD", name);
}

export function assertClean(folder) {
  assert.equal(folder.git("status", "--porcelain"), "");
}
