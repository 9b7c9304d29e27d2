import { excludes, includes, includesOnce } from "../support/sandbox.ts";
import { textOf } from "../support/model.ts";
import { startTerminal, uiScenario } from "../support/terminal_ui.ts";

/** Says something, and returns the text of the request that it caused. */
async function turn(ui, prompt, ...replies) {
  const closing = `Reply ${crypto.randomUUID().slice(0, 8)}`;
  await ui.say(prompt, ...replies, { text: closing });
  await ui.wait(closing);
  await ui.idle();
  return textOf(ui.model.main.at(-1));
}

async function command(ui, text, ...keys) {
  await ui.say(text);
  await ui.idle();
  for (const key of keys) await (ui.keys(key), ui.idle());
}

uiScenario("what a rewind took from Claude Code is owed again, and its prompt stays taken back", async (repo) => {
  repo.seed().tm("save", "-t", "ui", "-s", "decisions", "Thumbnails are resized with libvips");
  const ui = await startTerminal(repo);
  await turn(ui, "page the wombat endpoints");
  repo.tm("save", "-t", "main", "-s", "constraints", "Deploy on Mondays");
  const ask = "why are thumbnails resized with libvips?";
  includes(await turn(ui, `${ask} never use tabs`), "Mondays", "ThreadMind recalls");
  await command(ui, "/rewind", "Up", "Enter", "Enter", "C-u");
  await turn(ui, "add the otter route");
  includesOnce(await turn(ui, ask), "Mondays", "ThreadMind recalls", "Never log emails");

  await command(ui, "/clear");
  const cleared = await turn(ui, "continue");
  includes(cleared, "» page the wombat endpoints", "» add the otter route");
  excludes(cleared, "tabs");
});

uiScenario(
  "two Claude Code terminals keep their own thread through a clear, a fork, a quit and a resume",
  async (repo) => {
    const tool = (name, input) => ({ tool: `mcp__plugin_thread-mind_thread-mind__${name}`, input });
    const save = () => tool("summary_update", { section: "decisions", content: crypto.randomUUID().slice(0, 8) });
    const [a, b] = [await startTerminal(repo.seed()), await startTerminal(repo)];
    await turn(a, "page the wombat endpoints");
    excludes(await turn(b, "continue", tool("thread_switch", { threadId: "ui" })), "wombat");
    await command(a, "/clear");
    includes(await turn(a, "continue"), "API (active)", "» page the wombat endpoints");
    await command(a, "/branch");
    includes(await turn(a, "save", save()), "Saved to api");

    await turn(b, "round the zebra buttons");
    await command(b, "/quit");
    repo.tm("switch", "api");
    const resumed = await startTerminal(repo, { args: ["--continue"] });
    // The server connects meanwhile.
    includes(await turn(resumed, "hello again"), "zebra");
    includes(await turn(resumed, "save", save()), "Saved to ui");
  },
);
