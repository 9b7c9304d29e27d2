import { basename, join } from "pathe";
import { isReminder } from "../../context/guidance.ts";
import type { Item } from "../../model/item.ts";
import { locatedIn } from "../../model/naming.ts";
import type { Held, Place } from "./held.ts";
import type { Utterance } from "./instructions.ts";
import { isInherited } from "../../markdown/sections.ts";
import { itemsOf } from "../../model/summary.ts";
import { replacementsAmong } from "../../model/supersession.ts";
import type { Thread } from "../../model/thread.ts";
import { JOURNAL } from "../../session/journal/entries.ts";
import { localPath } from "../../store/local.ts";
import { LIFETIME_MS, localFiles } from "../../store/retention.ts";
import { statOf, textOf } from "../../util/files.ts";
import { conform, parseJson } from "../../util/json.ts";
import { compare, linesOf } from "../../util/text.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { INSTRUCTION_FILES } from "../projects/instruction_files.ts";

const COMMAND = /^\s*(?:tm:|\/[\w:-]+(?:\s|$))/i;

/** The chain in force of each thread that is being worked on or is above one, parents first. Each thread is one object. */
export function openChains(workspace: Workspace, active: Thread): Thread[][] {
  const { threads, landing } = workspace;
  const open = threads.ids().sort().flatMap((id) => threads.find(id) ?? [])
    .filter((thread) => thread.status === "active" && !landing.has(thread));
  const chains = new Map<string, Thread[]>();
  for (const leaf of [active, ...open]) {
    let above: Thread[] = [];
    for (const thread of threads.chainOf(leaf)) {
      if (!chains.has(thread.id)) chains.set(thread.id, [...above, workspace.chainInForce(thread).at(-1)!]);
      above = chains.get(thread.id)!;
    }
  }
  return [...chains.values()];
}

/** What each of those threads hands down, less what is superseded there. */
export function heldItems({ threads, landing }: Workspace, chains: readonly Thread[][]): Held[] {
  const landed = threads.ids().flatMap((id) => threads.find(id) ?? []).filter((thread) => landing.has(thread));
  const holders = new Map(landed.flatMap(locatedIn).map(({ item, thread }) => [item.key, thread]));
  const replacers = new Map<string, Item[]>();
  return chains.flatMap((chain) => {
    const last = chain.at(-1)!;
    const ids = chain.map(({ id }) => id);
    replacers.set(last.id, itemsOf(last.summary).filter(({ details }) => details?.supersedes?.length));
    const replacementOf = replacementsAmong(ids.flatMap((id) => replacers.get(id) ?? []));
    const place: Place = { id: last.id, chain: ids, replacementOf };
    const own = new Set(itemsOf(threads.find(last.id)?.summary ?? []).map(({ key }) => key));
    return locatedIn(last).filter(({ item }) => isInherited(item.section) && item.kind !== "aside")
      .filter(({ item }) => !replacementOf(item))
      .map(({ item, part }) => ({
        item,
        part,
        place,
        thread: own.has(item.key) ? last : holders.get(item.key) ?? last,
      }));
  });
}

/** What the user has said in this project, as far back as the journal goes. */
export function utterancesIn(workspace: Workspace, now: number): Utterance[] {
  const files = localFiles(localPath(workspace.store, JOURNAL)).filter(({ at }) => at > now - LIFETIME_MS);
  return files.sort((a, b) => compare(a.path, b.path)).flatMap(({ path }) => {
    const conversation = basename(path, ".jsonl").replace(/^\d{4}-\d\d-\d\d-/, "");
    return linesOf(textOf(path) ?? "").filter((line) => /"kind": ?"(?:prompt|said)"/.test(line))
      .map((line) => conform(parseJson(line), { at: "", text: "", thread: "" }))
      .filter(({ thread }) => !thread.includes("/") || thread.startsWith(workspace.keyOf("")))
      .filter(({ text }) => !COMMAND.test(text) && !isReminder(text))
      .map(({ at, text }) => ({ conversation, at: Date.parse(at), text }));
  });
}

/** The paragraphs and list entries of what agents are given besides the threads. */
export function standingTexts({ store, project }: Workspace): string[] {
  const folders = [...new Set([store.checkout, store.root, join(store.root, project.folder ?? "")])];
  const paths = folders.flatMap((folder) => [
    ...INSTRUCTION_FILES.map((name) => join(folder, name)),
    ...localFiles(join(folder, ".claude/rules")).map(({ path }) => path),
  ]);
  const texts = paths.filter((path) => statOf(path)?.isFile).map((path) => textOf(path) ?? "");
  return [project.systemContext, ...texts].flatMap((text) => text.split(/\n(?=\s*(?:\n|[-*+#|]|\d+[.)]))/));
}
