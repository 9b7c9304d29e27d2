import type { Caller } from "../session/caller.ts";
import { takeNotices } from "../store/personal/notices.ts";
import { joinLines } from "../util/text.ts";
import type { AgentEvent, Reply } from "./event.ts";

const SHOWN_WITH: AgentEvent["kind"][] = ["prompt", "toolUsed", "turnEnd"];

/** Adds what the personal store has for the user, if this reply will be shown to one. */
export function withWaitingNotices(caller: Caller, { kind }: AgentEvent, reply: Reply): Reply {
  const { session, subagent, attendance, clock } = caller;
  const isShown = SHOWN_WITH.includes(kind) && !reply.answer && !reply.reminder;
  if (!isShown || subagent || attendance?.isAttended === false) return reply;
  return { ...reply, notice: joinLines(reply.notice, ...takeNotices(session, clock())) || undefined };
}
