import { isGeneralRule } from "../model/document.ts";
import { isOpen } from "../model/thread.ts";
import { isLive, type ViewItem } from "../model/view.ts";
import type { Budget } from "../util/budget.ts";
import { sumOf } from "../util/lists.ts";
import { plural } from "../util/text.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { outlineOf } from "./outline.ts";
import { renderContext } from "./render.ts";

export interface Overflow {
  thread: string;
  /** The constraints without paths that a start there has no room for. */
  rules: ViewItem[];
}

/** Of the open threads, only the highest is named: those below it overflow for the same reason. */
export function overflows(workspace: Workspace, budget: Budget): Overflow[] {
  const { catalog, project } = workspace;
  const rules = workspace.view(catalog.root).items.filter((item) => isLive(item) && isGeneralRule(item.document));
  const sizes = new Map(
    [...Map.groupBy(rules, ({ home }) => home.id)].map(([id, own]) => [
      id,
      sumOf(own, ({ document }) => document.text.length),
    ]),
  );
  const chains = catalog.threads.filter((thread) => isOpen(thread) && sizes.has(thread.id)).map(({ id }) =>
    catalog.chainOf(id)
  );

  const found = new Map<string, Overflow>();
  for (const chain of chains.sort((a, b) => a.length - b.length)) {
    // Rendering is costly, and the rules come first in it.
    if (chain.some(({ id }) => found.has(id)) || sumOf(chain, ({ id }) => sizes.get(id) ?? 0) < budget.limit / 2) {
      continue;
    }
    const view = workspace.view(chain.at(-1)!);
    const left = renderContext(outlineOf(project, view), budget).owed.filter(({ section }) =>
      section === "constraints"
    );
    if (left.length) {
      found.set(view.thread.id, {
        thread: view.thread.id,
        rules: left.map(({ key }) => view.find(key)!),
      });
    }
  }
  return [...found.values()];
}

export function overflowLine(count: number, { limit }: Budget): string {
  return `A start of ${limit} characters has no room for ${plural(count, "constraint")}`;
}
