import type { Caller } from "../session/caller.ts";
import { measure } from "../session/unsaved.ts";
import { ifProject } from "../workspace/open.ts";

export function endSession(caller: Caller, reason: string | undefined): void {
  if (caller.agent) return;
  ifProject(caller, (scope) => {
    const { answer } = measure(scope.conversation, caller.gauge);
    scope.conversation.hasEnded = true;
    scope.record({ endedAt: new Date().toISOString(), endReason: reason, finalContextTokens: answer?.size });
  });
}
