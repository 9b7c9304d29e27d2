import { storedStart } from "../context/start.ts";
import { replyToFailure } from "../events/failure.ts";
import { onStart } from "../events/start.ts";
import { baseCaller } from "../hosts/base_caller.ts";
import { reportFailure } from "../hosts/failure.ts";
import type { Host } from "../hosts/host.ts";
import { Payload } from "../hosts/payload.ts";
import { hostNamed } from "../hosts/registry.ts";
import type { Caller } from "../session/caller.ts";
import { NotStored, Overview } from "../workspace/overview.ts";
import { answer } from "./answer.ts";

const HOOK = "session-start";

/** `threadmind hook session-start`, from what is stored. */
export function startCommand(hostName = ""): Promise<never> {
  const host = hostNamed(hostName) ?? Deno.exit(0);
  const base = baseCaller(host, "command");
  return answer(base, HOOK, async (input) => {
    return storedReply(host, base, new Payload(input)) ??
      await (await import("./hook.ts")).answerHook(HOOK, hostName, input);
  });
}

/** Undefined for a start that needs more than is stored. */
function storedReply(host: Host, base: Caller, payload: Payload): string | undefined {
  const { caller, event } = host.decode(HOOK, payload, { ...base, isHooked: true });
  if (event?.kind !== "start" || event.cause === "compact" || caller.subagent) return undefined;
  try {
    const reply = onStart({ Open: Overview, startIn: storedStart }, caller, event, host.contextBudget(event));
    return host.encode(HOOK, payload, reply);
  } catch (error) {
    if (error instanceof NotStored) return undefined;
    reportFailure(caller, HOOK, error);
    return host.encode(HOOK, payload, replyToFailure(event, error));
  }
}
