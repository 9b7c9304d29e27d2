import { TASK_CHECKS } from "../../checks/stored_triggers.ts";
import { audienceOfMemory, isPersonal, type PersonalAudience } from "../../model/audience.ts";
import { checkSummary } from "../../model/limits.ts";
import type { Undoes } from "../../model/repeats.ts";
import { itemsOf, parseSummary, renderSummary } from "../../model/summary.ts";
import { newThread, type Thread } from "../../model/thread.ts";
import type { Source } from "../../model/view.ts";
import type { Session } from "../../session/session.ts";
import { keepTaskItems } from "../../session/task_items.ts";
import { Problem } from "../../util/problem.ts";
import { soundThread } from "../../workspace/lookup.ts";
import type { PersonalWriter } from "../../workspace/personal.ts";

/** Somewhere that a save writes: a thread of the project, or a private memory. */
export interface Destination {
  kind: Source["kind"];
  /** As it is now, under the id that the view has for it. */
  thread: Thread;
  /** Says what was written; undefined if nothing differs. */
  put(after: Thread, replacing: readonly string[], undoes?: Undoes): string | undefined;
}

export function destinationNamed(personal: PersonalWriter, session: Session, id: string): Destination {
  const audience = audienceOfMemory(id);
  if (isPersonal(audience)) return inPersonalStore(personal, audience, id);
  if (audience) return inConversation(session, id);
  const { beside: writer } = personal;
  return {
    kind: "project",
    thread: soundThread(writer.workspace, session, id),
    put: (after, replacing, undoes) => writer.put(after, replacing, undoes),
  };
}

function inPersonalStore(personal: PersonalWriter, audience: PersonalAudience, id: string): Destination {
  const own = personal.threadFor(audience);
  return {
    kind: "personal",
    thread: { ...own, id },
    put(after, replacing) {
      const wrote = personal.writer.put({ ...after, id: own.id }, replacing);
      personal.beside.workspace.changed();
      return wrote && "";
    },
  };
}

function inConversation(session: Session, id: string): Destination {
  const thread = newThread(id, { summary: parseSummary(session.state.taskItems) });
  return {
    kind: "conversation",
    thread,
    put(after) {
      checkSummary(after, thread);
      const markdown = renderSummary(after.summary);
      if (markdown === session.state.taskItems) return undefined;
      if (itemsOf(after.summary).some(({ details }) => details?.check)) session.records.replace(TASK_CHECKS, "");
      if (!keepTaskItems(session, markdown)) {
        throw new Problem("The conversation's record can't be written.", "Try again.");
      }
      return "";
    },
  };
}
