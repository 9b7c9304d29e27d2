import type { Caller } from "../session/caller.ts";
import { markEnded } from "../session/lifecycle.ts";
import { isoTime } from "../util/time.ts";
import { recordMeasurement } from "../workspace/measurements.ts";
import { ifProject } from "../workspace/open.ts";
import type { Reply } from "./event.ts";

export function onEnd(caller: Caller, reason: string | undefined): Reply {
  if (caller.subagent) return {};
  ifProject(caller, (workspace, session) => {
    const { answer } = session.measure();
    markEnded(session);
    const endedAt = isoTime(session.now);
    recordMeasurement(workspace, session, { endedAt, endReason: reason, finalContextTokens: answer?.size });
  });
  return {};
}
