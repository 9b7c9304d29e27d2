// What ThreadMind is for, in a temporary repository: real git, and the hook and tool calls that the agents make.
import assert from "node:assert/strict";
import { type Folder, hookOutput, withSandbox } from "../tests/support/sandbox.ts";

function scene(title: string): void {
  console.log(`\n%c${title}`, "font-weight: bold");
}

/** Shows what the model is given, which must have what the scene is about. */
function show(step: string, text: string | undefined, expected: string): void {
  assert.ok(text?.includes(expected), `"${expected}" is missing from: ${text}`);
  console.log("%s", `  ${step}\n${text!.replace(/^/gm, "    │ ").replace(/ +$/gm, "")}`);
}

/** One conversation's hooks. */
function conversation(folder: Folder, host: string) {
  const who = { session_id: crypto.randomUUID(), cwd: folder.path };
  return async (event: string, payload: object = {}): Promise<ReturnType<typeof hookOutput>> => {
    const { out } = await folder.pipe(JSON.stringify({ ...who, ...payload }), "hook", event, "--host", host);
    return hookOutput(out);
  };
}

async function ruleSaidOnce(repo: Folder): Promise<void> {
  scene("1. A rule, said once");
  const monday = conversation(repo, "claude");
  await monday("session-start", { source: "startup" });
  const { json } = await monday("user-prompt", { prompt: "tm:remember Never log email addresses" });
  show("You type `tm:remember Never log email addresses`:", json.reason, "Never log email addresses");
  repo.commit();
  const { context } = await conversation(repo, "claude")("session-start", { source: "clear" });
  show("After /clear, the model is given:", context, "Never log email addresses");
}

async function oldDecision(repo: Folder): Promise<void> {
  scene("2. A decision, recalled months later");
  repo.tm("create", "Thumbnails");
  repo.tm("save", "-s", "decisions", "Resize thumbnails with libvips: ImageMagick leaked memory under load");
  repo.tm("done");
  repo.tm("switch", "main");
  // The demo can't wait, so it backdates the item.
  const file = ".threadmind/threads/recipe-box/thumbnails.md";
  const then = new Date(Date.now() - 200 * 86_400_000).toISOString();
  repo.write(file, repo.read(file).replace(/"at":"[^"]*"/, `"at":"${then}"`));
  repo.commit();

  const today = conversation(repo, "claude");
  assert.ok(!(await today("session-start", { source: "startup" })).context.includes("libvips"));
  const prompt = "could we resize the thumbnails with ImageMagick?";
  const { context } = await today("user-prompt", { prompt });
  show(`That thread is closed, so no start loads it. You ask "${prompt}":`, context, "libvips");
}

async function teammatesDecision(repo: Folder): Promise<void> {
  scene("3. A teammate's decision, arriving with their merge");
  const mine = conversation(repo, "claude");
  await mine("session-start", { source: "startup" });
  repo.git("clone", "-q", ".", "../teammate");
  const theirs = repo.at("../teammate");
  theirs.git("config", "user.name", "Teammate");
  theirs.git("switch", "-qc", "sign-in");
  theirs.tm("create", "Sign-in");
  theirs.tm("save", "-s", "decisions", "Sign in by emailed link: no passwords to leak");
  theirs.commit();
  theirs.git("switch", "-q", "main");
  theirs.git("merge", "-q", "--squash", "sign-in");
  theirs.commit();

  repo.git("pull", "-q", "../teammate", "main");
  const { context } = await mine("user-prompt", { prompt: "ok" });
  show("Their branch is squashed into main, and you pull. With your next message:", context, "emailed link");
}

async function anotherAgent(repo: Folder): Promise<void> {
  scene("4. Work that passes from Claude Code to Codex");
  const claude = conversation(repo, "claude");
  await claude("session-start", { source: "startup" });
  await claude("user-prompt", { prompt: "Add rate limiting, with a window of 45 seconds" });
  await claude("file-edited", { tool_input: { file_path: repo.file("src/limit.ts") } });
  await claude("branch-check", { tool_input: { command: "npm test" }, hook_event_name: "PostToolUseFailure" });
  await claude("session-end", { reason: "other" });
  const { context } = await conversation(repo, "codex")("session-start", { source: "startup" });
  const handoff = context.slice(context.indexOf("## Hand-off"));
  show("You hit a usage limit with nothing saved, and start Codex. After the memory, it gets:", handoff, "45 seconds");
}

async function ruleThatHolds(repo: Folder): Promise<void> {
  scene("5. A rule that stops the call which would break it");
  const rule = "Never force-push: others work on these branches";
  const reply = repo.tm("save", "-s", "constraints", "--never-run", "git push --force", rule);
  show(`You say "${rule}", and it is saved with a check:`, reply, "The check stops");
  const later = conversation(repo, "claude");
  await later("session-start", { source: "startup" });
  const run = (command: string): ReturnType<typeof later> =>
    later("before-tool", { tool_name: "Bash", tool_use_id: crypto.randomUUID(), tool_input: { command } });
  assert.equal((await run('git commit -m "Explain why not to git push --force"')).out, "");
  const command = "git rebase main && git push origin --force";
  const { json } = await run(command);
  show(`A later conversation tries \`${command}\`:`, json.hookSpecificOutput.permissionDecisionReason, rule);
}

await withSandbox(async (repo: Folder) => {
  repo.tm("init", "Recipe Box");
  for (const play of [ruleSaidOnce, oldDecision, teammatesDecision, anotherAgent, ruleThatHolds]) {
    await play(repo);
    // Otherwise each scene would begin with a hand-off from the one before.
    repo.tm("forget");
  }
});
