import { featureBranchOf } from "../git/refs.ts";
import { gitRefusal } from "../git/refusal.ts";
import type { Budget } from "../util/budget.ts";
import { type ContextParts, itemsInForce, renderContext, type Rendered } from "./render.ts";
import type { Item } from "../model/item.ts";
import { itemsOf } from "../model/summary.ts";
import type { Thread } from "../model/thread.ts";
import { claimHandoff, findHandoff, noHandoff } from "../session/handoff/receive.ts";
import { renderHandoff, type Saved } from "../session/handoff/render.ts";
import { placeKey } from "../session/place.ts";
import type { Session } from "../session/session.ts";
import { explain } from "../util/problem.ts";
import { excerpt, loose } from "../util/text.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { cachedGiven, type Given, givenBy, memoryStamp } from "./start.ts";
import { staleItems, staleLine, staleRemark, staleThreads } from "./staleness.ts";
import { warningsFor } from "./warnings.ts";

const MAX_DEAD_ENDS = 5;

export interface ContextRequest {
  thread: Thread;
  budget: Budget;
  /** Lines to put first. */
  lead?: readonly string[];
  only?: ContextParts["only"];
  /** Whether the conversation takes over the hand-off that it is shown. Merely reading claims nothing. */
  claimsHandoff?: boolean;
}

/** A thread's context. The conversation is recorded as having been given what it holds. */
export function giveContext(workspace: Workspace, session: Session, request: ContextRequest): Given {
  const { thread, budget, lead = [], only } = request;
  const parts = partsOf(workspace, thread);
  const isActive = thread.id === workspace.threadOf(session).id;
  const notices = [
    ...lead,
    ...warningsFor([...workspace.threads.damageTo(parts.chain), workspace.config.damage]),
    ...awayNotice(workspace, thread),
    ...isActive && session.isAttended ? suggestion(workspace, thread) : [],
  ];
  const found = isActive ? findHandoff(session, (key) => workspace.isOpen(key)) : noHandoff();
  const handoff = renderHandoff(found, savedIn(parts.chain));
  const render = (): Given => {
    const flags = new Map(
      [...staleThreads(workspace.threads, workspace.threads.chainOf(thread))].map((
        [id, files],
      ) => [id, staleLine(files)]),
    );
    const all = [...notices, ...landingWarnings(workspace, parts)];
    return givenBy(workspace, renderWithStaleness(workspace, { ...parts, flags, handoff, notices: all, only }, budget));
  };
  const isStart = !only && budget === session.caller.host.budget;
  const given = isStart ? cachedGiven(workspace, parts, [notices, handoff, budget.limit], render) : render();

  if (request.claimsHandoff) claimHandoff(session, found);
  const { delivered } = session;
  const sound = parts.chain.filter(({ damage }) => !damage).map(({ id }) => workspace.keyOf(id));
  const isFirst = !delivered.place;
  if (isActive) arrive(workspace, session, parts);
  delivered.give(given.kept, sound);
  if (isActive) delivered.passOver(given.passed);
  if (isActive && isFirst && !given.owed) delivered.settle(memoryStamp(workspace, session));
  return given;
}

function savedIn(chain: readonly Thread[]): Saved {
  const active = chain.at(-1)!;
  const bare = (text: string): string => loose(text).replace(/[\s.!,]+$/, "");
  let rules: string[] | undefined;
  return {
    nextStepAt: () => itemsOf(active.summary, "next-steps").length ? Date.parse(active.updatedAt) || 0 : undefined,
    hasRule(rule) {
      rules ??= chain.flatMap(({ summary }) => itemsOf(summary, "constraints")).map(({ wording }) => bare(wording));
      const said = bare(rule);
      // The user's sentence may have a few words before the rule, such as "from now on".
      return rules.some((saved) => saved.includes(said) || (said.endsWith(saved) && said.length - saved.length < 20));
    },
  };
}

/** Only the items that fit are looked up in git, so a context with stale ones is rendered twice. */
export function renderWithStaleness({ records }: Workspace, parts: ContextParts, budget: Budget): Rendered {
  const plain = renderContext(parts, budget);
  const stale = staleItems(records, plain.kept.map(({ item }) => item));
  if (!stale.size) return plain;
  const remarkOn = (item: Item): string | undefined => stale.has(item) ? staleRemark(stale.get(item)!) : undefined;
  return renderContext({ ...parts, remarkOn }, budget);
}

export function partsOf(workspace: Workspace, thread: Thread): ContextParts {
  const { project, catalog } = workspace;
  return { project, chain: workspace.chainInForce(thread), deadEnds: catalog.abandonedUnder(thread.id, MAX_DEAD_ENDS) };
}

/** Records that the agent knows where it is. What it had of the context that it has left no longer counts as given. */
export function arrive(workspace: Workspace, { delivered, state }: Session, parts: ContextParts): void {
  const chain = parts.chain.map(({ id }) => workspace.keyOf(id));
  if (delivered.place && chain.join() !== delivered.chain.join()) {
    const inForce = new Set(itemsInForce(parts).map(({ item }) => item.key));
    const left = ["", delivered.chain.at(-1), ...delivered.chain.filter((thread) => !chain.includes(thread))];
    const outdated = [...delivered.held].filter(([id, thread]) => left.includes(thread) && !inForce.has(id));
    delivered.drop(outdated.map(([id]) => id));
  }
  delivered.arrive(placeKey(state), chain);
}

function awayNotice({ store }: Workspace, { id, isAway }: Thread): string[] {
  if (!isAway) return [];
  return [
    `The ${store.repo?.midway} has taken thread ${id}'s file away for now. This is from its branch, and saves still reach it.`,
  ];
}

/** Without git it isn't known which have landed. */
function landingWarnings({ landing, store }: Workspace, { chain }: ContextParts): string[] {
  landing.below(chain);
  const refusal = landing.hasGitFailed && store.repo ? gitRefusal(store.repo) : undefined;
  return refusal ? [`Warning: merged branches' items may be missing. ${explain(refusal)}`] : [];
}

export function suggestion(workspace: Workspace, active: Thread): string[] {
  const branch = featureBranchOf(workspace.store.here);
  if (!branch || workspace.isLinkedHere(active) || workspace.threadOfBranch()) return [];
  return [`Branch ${excerpt(branch)} has no thread. If it is a new piece of work, start one with \`thread_create\`.`];
}
