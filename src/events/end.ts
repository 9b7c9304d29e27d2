import type { Caller } from "../session/caller.ts";
import { markEnded } from "../session/lifecycle.ts";
import { isoTime } from "../util/time.ts";
import { readingProject, storeOf } from "../workspace/access.ts";
import { recordMeasurement } from "../workspace/measurements.ts";
import { Overview } from "../workspace/overview.ts";
import type { Access } from "./access.ts";
import type { Reply } from "./event.ts";

export function onEnd<O extends Overview>({ Open }: Access<O>, caller: Caller, reason: string | undefined): Reply {
  const store = storeOf(caller);
  if (!store || caller.subagent) return {};
  readingProject(Open, store, caller, (project, session) => {
    const { answer } = session.measure();
    markEnded(session);
    const endedAt = isoTime(session.now);
    recordMeasurement(project, session, { endedAt, endReason: reason, finalContextTokens: answer?.size });
  });
  return {};
}
