import type { On, PluginOptions } from "claude-code";
import { withBrief } from "./brief.ts";
import { drawButtons } from "./buttons.tsx";
import { ask } from "./executable.ts";
import { afterTurn } from "./leaving.ts";
import { drawPane, PANE, PANE_ROWS, resetPane } from "./pane.tsx";
import { OUR_COMMAND } from "./shared.ts";
import { statusText } from "./status_line.ts";
import { isDisabled, noteCompaction, noteMeasurement } from "./usage.ts";

/** The age of the last save, and a branch switched in another terminal, change with no event. */
const REDRAW_MS = 30_000;
/** Nor does any event say that the server is up. */
const WHILE_STARTING_MS = [300, 700, 1_500, 3_000, 6_000, 12_000];

export function register(on: On, options: PluginOptions): void {
  on("session.start", async ($, e, next) => {
    await $.command.register({ name: "tm", description: "Show the threads and their items" });
    if (e.isInteractive) {
      for (const ms of WHILE_STARTING_MS) $.clock.after(ms, () => $.ui.invalidate("ui.render"));
      $.clock.every(REDRAW_MS, () => $.ui.invalidate("ui.render"));
    }
    return next(e);
  });

  on("session.measure", async ($, e, next) => {
    await ask($, "mod-status", { compacts_at: await noteMeasurement($) });
    $.ui.invalidate("ui.render");
    return next(e);
  });

  on("session.end", async ($, e, next) => {
    const result = await next(e);
    $.ui.invalidate("ui.render");
    return result;
  });

  on("session.compact", async ($, e, next) => {
    const result = await next(await isDisabled($) ? e : { ...e, instructions: withBrief(e.instructions) });
    if (result.skip === undefined && !e.agentId && e.trigger !== "precompute") await noteCompaction($);
    $.ui.invalidate("ui.render");
    return result;
  });

  on("turn.complete", async ($, e, next) => {
    const result = await next(e);
    if (!e.agentId) void afterTurn($, e.reason === "answer");
    return result;
  });

  // The classic hook answers these too, but the host then puts the prompt back in the input box.
  on("prompt.submit", async ($, e, next) => {
    const reply = OUR_COMMAND.test(e.text) ? await ask($, "mod-instant", { prompt: e.text }) : undefined;
    if (!reply) return next(e);
    // The reason for a drop is shown on one line.
    for (const line of reply.answer.split("\n")) $.ui.log(line);
    $.clock.after(50, async () => {
      if ((await $.prompt.read()).text === e.text) await $.prompt.fill({ text: "", mode: "replace" });
    });
    return { drop: "answered by ThreadMind, with no request to the model." };
  });

  on("command.run", { command: "tm" }, async ($) => {
    resetPane();
    await $.ui.open({ id: PANE, title: "Threads", focus: true, closeOnEscape: true, rows: PANE_ROWS });
    return {};
  });

  on("ui.render", { component: "AbovePrompt" }, async ($, e, next) => await drawButtons($, e, options) ?? next(e));

  on("ui.render", { component: "StatusLine" }, async ($, e, next) => {
    return next({ ...e, props: { ...e.props, text: await statusText($, e.props) } });
  });

  on("ui.render", { component: "Pane" }, ($, e, next) => e.requestId === PANE ? drawPane($, e) : next(e));
}
