import type { On, SessionCompactInput } from "claude-code";
import { type Engine, expect, mock, test } from "claude-code/testing";
import { BRIEF } from "../hooks/brief.ts";

const MESSAGES = [{ role: "user" as const, text: "Hello", toolUses: [] }];

/** Plays a Claude Code on a 1M model, with no executable. Returns the commands that get run. */
function host(on: On, tokens?: number, variables = {}) {
  const ran: string[] = [];
  mock.env(on, variables);
  on("session.usage", () => ({ value: { startedAt: 0, rateLimits: [], context: { window: 1_000_000, tokens } } }));
  on("command.run", (_, e) => (ran.push(e.command), {}));
  on("ui.render", () => ({ type: "Box", props: {}, children: [] }));
  return ran;
}

function mount($: Engine, hasSurvey = false) {
  const props = { hasSurvey, isCollapsed: false, isWorking: false, maxRows: 10, bodyColumns: 100, view: {} };
  const scroll = { offset: 0, bodyRows: 9 };
  return $.ui.mount({
    plugin: "thread-mind",
    surface: "terminal",
    component: "AbovePrompt",
    props: { ...props, scroll },
  });
}

async function label($: Engine, hasSurvey = false) {
  return (await (await mount($, hasSurvey)).find({ key: "compact" }))?.props.label;
}

test("the brief follows the user's text, once", async ($, on) => {
  const given: unknown[] = [];
  host(on, 1);
  on("session.compact", (_, e) => (given.push(e.instructions), { messages: e.messages }));
  await $.session.compact({ trigger: "manual", instructions: "keep X", messages: MESSAGES });
  await $.session.compact({ trigger: "auto", instructions: BRIEF, messages: MESSAGES });
  expect(given).toEqual([`keep X\n\n${BRIEF}`, BRIEF]);
});

test("the mod never connects the server itself, which at start-up would cost the model its tools", async ($, on) => {
  const asked: string[] = [];
  host(on, 250_000);
  on("session.id", () => ({ value: "s" }));
  on("session.cwd", () => ({ value: "/" }));
  on("mcp.connect", () => (asked.push("connect"), { value: { isConnected: true, server: "s" } }));
  on("mcp.call", () => (asked.push("call"), { value: { content: [], isError: false } }));
  await mount($);
  expect([...new Set(asked)]).toEqual(["call"]);
});

test("a press compacts", async ($, on) => {
  const ran = host(on, 250_000);
  await (await mount($)).press({ key: "compact" });
  expect(ran).toEqual(["compact"]);
});

test("the button yields to a survey", async ($, on) => {
  host(on, 250_000);
  expect(await label($, true)).toBe(undefined);
});

test("there is no button while usage is unknown", async ($, on) => {
  host(on, undefined);
  expect(await label($)).toBe(undefined);
});

test("a threshold of 0 hides the button", { options: { compact_threshold: 0 } }, async ($, on) => {
  host(on, 250_000);
  expect(await label($)).toBe(undefined);
});

test("variables come before the options", { options: { compact_threshold: 90 } }, async ($, on) => {
  host(on, 100_000, { THREADMIND_COMPACT_THRESHOLD: "10%", THREADMIND_CONTEXT_WINDOW: "500000" });
  expect(await label($)).toBe("context at 20% usage, click to compact");
});

test("only a completed compaction of the main conversation withdraws the button", async ($, on) => {
  host(on, 250_000);
  on("session.compact", (_, e) => {
    if (e.instructions?.startsWith("fail")) throw new Error("No summary");
    return e.instructions?.startsWith("skip") ? { skip: "not now" } : { messages: e.messages };
  });
  const others: Partial<SessionCompactInput>[] = [{ instructions: "skip" }, { instructions: "fail" }, {
    trigger: "precompute",
  }, { agentId: "a" }];
  for (const how of others) {
    await $.session.compact({ trigger: "auto", messages: MESSAGES, ...how }).catch(() => {});
    expect(await label($)).toBe("context at 62% usage, click to compact");
  }
  await $.session.compact({ trigger: "auto", messages: MESSAGES });
  expect(await label($)).toBe(undefined);
});
