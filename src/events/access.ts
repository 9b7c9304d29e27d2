import type { Start } from "../context/start.ts";
import type { ThreadFacts } from "../model/thread.ts";
import type { Caller } from "../session/caller.ts";
import { Session } from "../session/session.ts";
import type { Budget } from "../util/budget.ts";
import type { Opener } from "../workspace/access.ts";
import { Overview } from "../workspace/overview.ts";
import type { AgentEvent, Reply } from "./event.ts";

/** How a hook gets at the memory: from what is stored, which is quick to load, or from the threads themselves. */
export interface Access<O extends Overview> {
  Open: Opener<O>;
  /** What is said where there is no project. */
  outsideProjects(caller: Caller, event: AgentEvent, budget: Budget | undefined): Reply;
  /** All that the agent should have and doesn't. */
  deliverOwed(project: O, session: Session, budget: Budget | undefined): Reply;
}

export interface StartAccess<O extends Overview> extends Access<O> {
  startIn(project: O, thread: ThreadFacts, budget: Budget): Start;
}

export interface TurnAccess<O extends Overview> extends Access<O> {
  /** The work that has been left here since the start. */
  deliverHandoff(project: O, session: Session): string;
  /** Called before a hook records anything, since it may find that another access is needed. */
  prepare?(project: O, session: Session, needs: { isAtPrompt?: boolean; recalls?: boolean }): void;
}
