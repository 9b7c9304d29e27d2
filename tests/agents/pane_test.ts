import assert from "node:assert/strict";
import { excludes, includes } from "../support/sandbox.ts";
import { startTerminal, uiScenario } from "../support/terminal_ui.ts";

/** 300 items in main, and one in each of 200 threads that came with merged branches. */
function oldMemory(repo) {
  repo.init();
  const decisions = Array.from({ length: 299 }, (_, i) => `- Choice ${i} was made ${"for a sound reason ".repeat(8)}`);
  repo.tm("save", `## Constraints\n- Never log emails\n## Decisions\n${decisions.join("\n")}`);
  repo.commit();
  repo.git("switch", "-qc", "work-0");
  repo.tm("create", "work-0");
  repo.tm("save", "-s", "decisions", "Landed with work-0");
  const landed = repo.read(".threadmind/threads/app/work-0.md");
  for (let i = 1; i < 200; i++) {
    repo.write(`.threadmind/threads/app/work-${i}.md`, landed.replaceAll("work-0", `work-${i}`));
  }
  repo.commit();
  repo.git("switch", "-q", "main");
  repo.git("merge", "-q", "work-0");
  repo.tm("create", "Side");
  repo.tm("save", "-s", "decisions", "Thumbnails are resized with libvips");
  repo.tm("switch", "main");
  return repo;
}

uiScenario("at 80 columns the pane pages 500 items, marks those given and folds 200 landed threads", async (repo) => {
  const ui = await startTerminal(oldMemory(repo), { columns: 80 });
  await ui.say("why are thumbnails resized with libvips?");
  await ui.wait("1 recalled");
  await ui.say("/tm");
  const screen = await ui.wait("Esc closes");
  includes(screen, 'main "App" ← active', "▸ 200 closed or landed", "● constraint: Never log emails", "1–4 of 501");
  excludes(screen, "[landed]");
  const given = Number(/501 items · ● (\d+) given/.exec(screen)[1]);
  assert.ok(given > 1 && given < 500, screen);
  await ui.click("of 501; more");
  await ui.wait("5–8 of 501");
  await ui.click("200 closed or landed");
  await ui.wait("[landed]");
  assert.equal(ui.model.main.length, 1);
});
