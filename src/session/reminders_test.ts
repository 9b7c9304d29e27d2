import assert from "node:assert/strict";
import * as fc from "fast-check";
import { holds } from "../../tests/support/arbitrary.ts";
import { DEFAULT_OPTIONS } from "./options.ts";
import { afterCompaction, afterPrompt, atStop, NO_REMINDERS } from "./reminders.ts";

const event = fc.record({
  kind: fc.constantFrom("prompt", "stop", "stop", "stop", "grow", "grow", "save", "compact"),
  tokens: fc.nat(120_000),
  flag: fc.boolean(),
});

holds(
  "whatever happens, a reminder needs new growth or a new window, and a turn has at most one",
  [fc.array(event, { maxLength: 80, size: "max" }), fc.constantFrom("ids", "prompts", "nothing")],
  (events, host) => {
    let state = host === "nothing" ? NO_REMINDERS : afterPrompt(NO_REMINDERS, host === "ids" ? "0" : undefined);
    let [turn, size, unsaved, remindedAt, inTurn, lastCalls] = [0, 0, 0, 0, 0, 0];
    for (const { kind, tokens, flag } of events) {
      if (kind === "prompt") [turn, inTurn] = [turn + 1, 0];
      if (kind === "prompt" && host === "prompts") state = afterPrompt(state);
      if (kind === "grow") [size, unsaved] = [size + tokens, unsaved + tokens];
      if (kind === "save") [unsaved, remindedAt] = [0, 0];
      if (kind === "compact") [state, size, lastCalls] = [afterCompaction(state), 10_000, 0];
      if (kind !== "stop") continue;
      // Only a host that tells us nothing else has to be honest about continuations.
      const isContinuation = host === "nothing" ? inTurn > 0 : flag;
      const facts = { isContinuation, isOpen: true, unsaved, hasEdits: false, remindedAt, size, window: 200_000 };
      const [next, reminder] = atStop(
        state,
        { ...facts, turn: host === "ids" ? `${turn}` : undefined },
        DEFAULT_OPTIONS,
      );
      state = next;
      if (!reminder) {
        assert.ok(inTurn > 0 || unsaved - remindedAt < 50_000, "a reminder was due");
        continue;
      }
      assert.equal(++inTurn, 1);
      assert.ok(reminder === "last" ? ++lastCalls === 1 && size >= 140_000 : unsaved - remindedAt >= 50_000);
      remindedAt = unsaved;
    }
  },
  1_000,
);
