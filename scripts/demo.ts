// The main job, in a temporary repository, over the same MCP and hook calls that Claude Code makes.
import { withSandbox } from "../tests/support/sandbox.ts";

function show(step: string, text: string): void {
  console.log(`\n%c${step}`, "font-weight: bold");
  console.log("%s", text.replace(/^(?=.)/gm, "    "));
}

await withSandbox(async (repo) => {
  const server = await repo.server();
  const agent = (tool: string, input: object): Promise<string> =>
    server.callAs({ session_id: "before-clear", cwd: repo.path }, tool, input);

  await agent("project_create", { title: "Recipe Box" });
  show(
    "You set a rule, and the agent saves it:",
    await agent("summary_update", { section: "constraints", content: "Never log email addresses." }),
  );
  show("It starts a thread for today's work:", await agent("thread_create", { title: "Sign-in" }));
  show(
    "You settle a question:",
    await agent("summary_update", { section: "decisions", content: "Sign in by emailed link: no passwords to leak." }),
  );
  const { context } = await server.hook("session-start", {
    session_id: "after-clear",
    source: "clear",
    cwd: repo.path,
  });
  show("You type /clear. Before your next word, the model is given:", context);
  show("In a terminal, `threadmind tree`:", repo.tm("tree"));
});
