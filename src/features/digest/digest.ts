// One page of what holds on the trunk, for people and agents that don't have ThreadMind. Only the trunk writes it, so
// branches never conflict on it.
import { isOnTrunk } from "../../git/refs.ts";
import { gitRefusal } from "../../git/refusal.ts";
import { ROOT } from "../../model/thread.ts";
import { isProjects } from "../../model/view.ts";
import type { Caller } from "../../session/caller.ts";
import { readRaw, writeStored } from "../../store/files.ts";
import { shownPath, type Store } from "../../store/locate.ts";
import { projectIds } from "../../store/projects.ts";
import { distinctBy } from "../../util/lists.ts";
import { Problem, refusalFor } from "../../util/problem.ts";
import { joinLines, linesOf } from "../../util/text.ts";
import { requireStore, underLock } from "../../workspace/access.ts";
import { workspaceOf } from "../../workspace/open.ts";
import { FOR_ANY_AGENT, writeBlocks } from "../projects/instruction_files.ts";
import { renderDigest } from "./render.ts";

const POINTER = `## Project memory

If ThreadMind has given you no context, read \`.threadmind/MEMORY.md\` before you start: follow its rules, and read the
decisions for the folders that you work in. It is generated, so don't edit it.`;

export function digestPath({ dir }: Store): string {
  return `${dir}/MEMORY.md`;
}

export function digestOf(store: Store, now: number): string {
  // Without git it isn't known what has landed, and a page that lacked those items would mislead.
  const refusal = store.repo && gitRefusal(store.repo);
  if (refusal) throw refusal;
  const parts = projectIds(store).sort().map((id) => {
    const workspace = workspaceOf(store, id, now);
    const holding = workspace.view({ id: ROOT }).holding.filter(isProjects).map(({ document }) => document);
    const damaged = workspace.catalog.threads.find(({ isDamaged }) => isDamaged);
    const damage = workspace.project.damage ?? (damaged && workspace.threads.find(damaged.id)?.damage);
    if (damage) throw refusalFor(damage);
    const lasting = holding.filter(({ section, details }) =>
      !["state", "next-steps"].includes(section) && !details.threadOnly
    );
    return renderDigest(workspace.project, distinctBy(lasting, ({ key }) => key));
  });
  return `${parts.join("\n\n")}\n`;
}

export function writeDigest(caller: Caller, { asTrunk = false, agentsMd = false }): string {
  const store = requireStore(caller);
  if (!asTrunk && !isTrunk(store)) {
    throw new Problem(
      "Only the trunk writes the digest, so that branches never conflict on it. Nothing was written.",
      "--stdout shows it, and --as-trunk writes it on a branch that is made for that.",
    );
  }
  return underLock(store, "write", () => {
    const [path, text] = [digestPath(store), digestOf(store, caller.clock())];
    const isCurrent = isSame(readRaw(store, path), text);
    if (!isCurrent) writeStored(store, path, text);
    return joinLines(
      isCurrent ? `${shownPath(store, path)} is up to date.` : `Wrote ${shownPath(store, path)}. Commit it.`,
      agentsMd && writeBlocks(store, [{ file: FOR_ANY_AGENT, text: POINTER, name: "threadmind-digest" }]),
    );
  });
}

/** Says what it wrote, if there is a digest and it was behind. */
export function refreshDigest(caller: Caller, asTrunk = false): string {
  return isDigestBehind(requireStore(caller), caller.clock(), asTrunk) ? writeDigest(caller, { asTrunk }) : "";
}

/** On any other branch it is meant to be. */
export function isDigestBehind(store: Store, now: number, asTrunk = false): boolean {
  if (!asTrunk && !isTrunk(store)) return false;
  try {
    const stored = readRaw(store, digestPath(store));
    return stored !== undefined && !isSame(stored, digestOf(store, now));
  } catch (error) {
    // Whatever keeps it from being made is reported by itself.
    if (error instanceof Problem) return false;
    throw error;
  }
}

function isTrunk({ repo }: Store): boolean {
  return !repo || isOnTrunk(repo);
}

/** A checkout may change its line endings, and a formatter its wrapping and its escapes. */
function isSame(stored: string | undefined, text: string): boolean {
  const bare = (markdown: string): string => linesOf(markdown).join("").replace(/[\s\\*_\ufeff]+/g, "");
  return stored !== undefined && bare(stored) === bare(text);
}
