import { headCommit } from "../git/refs.ts";
import type { ContextParts, Rendered, Sourced } from "./render.ts";
import { isId } from "../model/ids.ts";
import { isGeneralRule, type Item } from "../model/item.ts";
import { isInherited } from "../markdown/sections.ts";
import type { Held } from "../session/delivered.ts";
import { placeKey } from "../session/place.ts";
import type { Session } from "../session/session.ts";
import { stampOf } from "../store/stamp.ts";
import { readLocal } from "../store/local.ts";
import { isRecord, parseJson } from "../util/json.ts";
import { clip, digest } from "../util/text.ts";
import { VERSION } from "../util/version.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** What a rendered context gives, in no more detail than the record of it needs. */
export interface Given {
  text: string;
  kept: (Held & { section: string })[];
  /** The keys of the items that were left out and can wait until they are relevant, with spaces between them. */
  passed: string;
  /** How many that were left out can't wait, and how many of those are rules. */
  owed: number;
  owedRules: number;
  hasHandoff: boolean;
}

const QUOTE = 200;

export function givenBy(workspace: Workspace, { text, kept, missing, hasHandoff }: Rendered): Given {
  const { owed = [], passed = [] } = Object.groupBy(
    missing.map(({ item }) => item),
    (item) => staysOwed(item) ? "owed" : "passed",
  );
  return {
    text,
    kept: heldOf(workspace, kept).map(({ item: { key, wording }, thread }, i) => ({
      item: { key, wording: clip(wording, QUOTE) },
      thread,
      section: kept[i]!.item.section,
    })),
    passed: keysOf(passed),
    owed: owed.length,
    owedRules: owed.filter(isGeneralRule).length,
    hasHandoff,
  };
}

/**
 * A context that is far over its budget, rendered once for as long as all that it is made from stays the same. `inputs`
 * has whatever else it depends on, besides its threads.
 */
export function cachedGiven(workspace: Workspace, parts: ContextParts, inputs: unknown[], render: () => Given): Given {
  const { store, threads, records } = workspace;
  const name = `cache/start-${digest(threads.pathOf(parts.chain.at(-1)!.id))}`;
  const key = (): string => {
    const stamps = [...parts.chain, ...parts.deadEnds ?? []].map(({ id }) => [id, threads.stampOf(id)]);
    const others = [workspace.landing.stamp, workspace.sharedRules.stamp];
    return digest(
      JSON.stringify([VERSION, parts.project, stamps, others, store.here && headCommit(store.here), inputs]),
    );
  };
  const cached = parseJson(readLocal(store, name) ?? "null");
  if (isRecord(cached) && cached.key === key()) return cached.given as Given;
  const given = render();
  if (given.passed && !workspace.landing.hasGitFailed) records.replace(name, JSON.stringify({ key: key(), given }));
  return given;
}

export function heldOf(workspace: Workspace, items: readonly Sourced[]): Held[] {
  return items.map(({ item, thread }) => ({ item, thread: thread ? workspace.keyOf(thread) : "" }));
}

export function keysOf(items: readonly Item[]): string {
  return items.map(({ key }) => key).join(" ");
}

/** What must not wait until it is relevant, if there was no room for it. */
export function staysOwed(item: Item): boolean {
  return isGeneralRule(item) || !isInherited(item.section);
}

/** Differs whenever a conversation might be owed something new. */
export function memoryStamp(workspace: Workspace, session: Session): string {
  const { threads, project } = workspace;
  const prefix = workspace.keyOf("");
  const chain = threads.chainOf(workspace.threadOf(session)).map(({ id }) => id);
  const others = session.delivered.threads.filter((key) => key.startsWith(prefix)).map((key) =>
    key.slice(prefix.length)
  );
  const stamps = [...new Set([...chain, ...others])].filter(isId).map((id) => threads.stampOf(id));
  const elsewhere = [stampOf([threads.dir, threads.notes.dir]), workspace.landing.stamp, workspace.sharedRules.stamp];
  return digest(JSON.stringify([placeKey(session.state), project, stamps, elsewhere]));
}
