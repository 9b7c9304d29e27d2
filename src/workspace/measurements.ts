import type { Session } from "../session/session.ts";
import type { Measurement } from "../store/config.ts";
import { logFailure } from "../store/failures.ts";
import type { Overview } from "./overview.ts";

/** Adds to a conversation's entry in the statistics, which must never fail a hook. */
export function recordMeasurement({ config, project, store }: Overview, session: Session, values: Measurement): void {
  // A script's run changes no file in the checkout, not even one that git ignores.
  if (!session.records.isWritable || !session.isAttended) return;
  try {
    config.measure({ sessionId: session.state.id, projectId: project.id, ...values });
  } catch (error) {
    logFailure(store, "writing the statistics", error);
  }
}
