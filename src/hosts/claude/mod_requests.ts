import type { Replies } from "../../../plugin/hooks/shared.ts";
import { answerAtOnce } from "../../events/instant.ts";
import { describeItem } from "../../features/correct/given.ts";
import { conversationStatus } from "../../features/status/current_status.ts";
import { switchForUser } from "../../features/threads/switch_thread.ts";
import type { Caller } from "../../session/caller.ts";
import { explain, Problem } from "../../util/problem.ts";
import { printable } from "../../util/text.ts";
import { storeOf } from "../../workspace/access.ts";
import { isDisabled } from "../disabled.ts";
import type { Payload } from "../payload.ts";
import { callerOf } from "./decode.ts";
import { paneFor } from "./pane.ts";
import { drawStatus } from "./status_line.ts";

type Request<Result> = (caller: Caller, payload: Payload) => Result | undefined | Promise<Result | undefined>;

const REQUESTS: { [Event in keyof Replies]: Request<Replies[Event]> } = {
  "mod-status"(caller, payload) {
    const size = payload.number("tokens");
    const window = { compactsAt: payload.number("compacts_at"), model: payload.number("model_window") };
    const status = conversationStatus(caller, { prompt: size, size, window: () => window });
    if (!status) return undefined;
    const { isDrawnByCommand, isNotable, saves } = status;
    const line = drawStatus(status, payload.number("columns") || Infinity, caller.clock());
    return { line, isDrawnByCommand, hasNotableWork: isNotable, saves };
  },

  "mod-tree"(caller, payload) {
    if (!storeOf(caller)) return undefined;
    const page = Math.floor(payload.number("page") ?? 0);
    const size = { columns: payload.number("columns") || 80, rows: payload.number("rows") || 20 };
    return paneFor(caller, { ...size, page, isUnfolded: payload.flag("unfolded") });
  },

  async "mod-item"(caller, payload) {
    try {
      const { text, isRetractable } = await describeItem(caller, payload.text("item") ?? "");
      return { text: printable(text), isRetractable };
    } catch (error) {
      // It has gone since the list was drawn.
      if (error instanceof Problem) return undefined;
      throw error;
    }
  },

  "mod-options"({ options }) {
    return options && { compact_threshold: options.compact_threshold, context_window: options.context_window };
  },

  "mod-switch"(caller, payload) {
    try {
      return { message: switchForUser(caller, payload.text("thread") ?? "") };
    } catch (error) {
      if (error instanceof Problem) return { message: printable(explain(error)) };
      throw error;
    }
  },

  async "mod-instant"(caller, payload) {
    const answer = await answerAtOnce(caller, payload.text("prompt") ?? "");
    return answer ? { answer: printable(answer) } : undefined;
  },
};

/** The reply to a request of the mod's, as JSON or empty. Undefined for an event that is no such request. */
export async function answerMod(event: string, payload: Payload, base: Caller): Promise<string | undefined> {
  if (!Object.hasOwn(REQUESTS, event)) return undefined;
  if (isDisabled()) return "";
  // A drawing can be late, and must not make a cleared conversation the host's current one again.
  const caller = callerOf(payload, { ...base, pid: undefined, isHooked: true });
  return JSON.stringify(await REQUESTS[event as keyof Replies](caller, payload)) ?? "";
}
