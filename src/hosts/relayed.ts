// For an agent that loads a script of ours. That script passes events in one form, whatever the agent, and gets a plain
// `Reply`. Only the names and the inputs of the tools are the agent's own.
import type { Call } from "../checks/judge.ts";
import type { AgentEvent, Reply, ToolEvent } from "../events/event.ts";
import { forModel } from "../language/framing.ts";
import { latestCallOf } from "../session/announced_calls.ts";
import type { Caller } from "../session/caller.ts";
import type { Answer } from "../session/meter.ts";
import { variable } from "../util/environment.ts";
import { printable } from "../util/text.ts";
import { BRIEF } from "./brief.ts";
import type { Host } from "./host.ts";
import { type Payload, startCauseOf } from "./payload.ts";
import { effectOf } from "./tool_effect.ts";
import { typedIn } from "./typed.ts";

/** What is particular to one such agent. */
export interface Relayed {
  /** A variable that it sets in its shells. */
  shellVariable: string;
  /** What it puts in a prompt that the user didn't type. */
  attachments?: RegExp;
  /** What the payload's tool does, if it runs a command or edits. */
  callOf(payload: Payload): Call;
  /** The file that the payload's tool reads. */
  readBy(payload: Payload): string | undefined;
}

export function relayed(agent: Relayed): Pick<Host, "surroundings" | "decode" | "sessionOf" | "encode" | "server"> {
  return {
    surroundings: () => ({ pid: Deno.ppid, isAgentShell: variable(agent.shellVariable) !== undefined }),
    decode(hook, payload, base) {
      const caller = callerOf(payload, base);
      return { caller, event: caller.session ? eventOf(agent, hook, payload) : undefined };
    },
    sessionOf: (payload) => payload.name("session"),
    encode: (_hook, _payload, reply) => encode(reply),
    server: () => Promise.resolve({ callOf: () => ({ call: latestCallOf(Deno.ppid) }) }),
  };
}

function callerOf(payload: Payload, base: Caller): Caller {
  return {
    ...base,
    session: payload.name("session"),
    subagent: payload.name("subagent"),
    cwd: payload.name("cwd"),
    attendance: base.attendance ?? { isAttended: payload.flag("isAttended") },
    mayLoseContext: payload.flag("isTentative"),
    latestAnswer: latestAnswerIn(payload),
  };
}

function latestAnswerIn(payload: Payload): Answer | undefined {
  const [prompt = 0, size] = [payload.number("usage.promptTokens"), payload.number("usage.tokens")];
  return size ? { id: payload.name("usage.id") ?? "", prompt, size } : undefined;
}

function eventOf(agent: Relayed, hook: string, payload: Payload): AgentEvent | undefined {
  const call = payload.name("call");
  switch (hook) {
    case "session-start":
      return { kind: "start", cause: startCauseOf(payload), predecessor: payload.name("predecessor") };
    case "user-prompt": {
      const prompt = typedIn(payload.text("prompt") ?? "");
      return {
        kind: "prompt",
        typed: agent.attachments ? prompt.replace(agent.attachments, "") : prompt,
        endedTasks: [],
      };
    }
    case "subagent-start":
      return { kind: "subagentStart", type: "", task: payload.text("prompt") };
    case "tool-call":
      return { kind: "ownToolCall", call: latestCallOf(Deno.ppid) };
    case "before-tool":
      return { kind: "beforeTool", call, ...agent.callOf(payload) };
    case "tool-used":
      return { kind: "toolUsed", call, takesNoContext: payload.flag("isNested"), ...toolOf(agent, payload) };
    case "stop": {
      const [answer, compactsAt] = [payload.text("answer"), payload.number("compactsAt")];
      return { kind: "turnEnd", isContinuation: false, answer, compactsAt };
    }
    case "pre-compact":
      return { kind: "beforeCompact", hasBrief: false };
    case "post-compact":
      return { kind: "afterCompact", summary: payload.text("summary") ?? "" };
    case "rewound": {
      const since = Date.parse(payload.text("since") ?? "");
      return since >= 0 ? { kind: "rewind", since } : undefined;
    }
    case "session-end":
      return { kind: "end", reason: payload.name("reason") };
    default:
      return undefined;
  }
}

function toolOf(agent: Relayed, payload: Payload): Partial<ToolEvent> {
  const file = agent.readBy(payload);
  if (file) return { read: [file] };
  const hasFailed = payload.value("hasFailed");
  const result = hasFailed === undefined ? "result unknown" : hasFailed ? "failed" : "passed";
  return effectOf(agent.callOf(payload), { cwd: payload.name("cwd"), result, output: payload.text("output") ?? "" });
}

function encode({ context, reminder, refusal, notice, answer, needsBrief }: Reply): string {
  const json = JSON.stringify({
    context: context ? forModel(context) : undefined,
    reminder: reminder && forModel(reminder),
    refusal: refusal && forModel(refusal),
    notice: notice && printable(notice),
    answer: answer && printable(answer),
    brief: needsBrief ? BRIEF : undefined,
  });
  return json === "{}" ? "" : json;
}
