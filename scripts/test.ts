// Runs the tests (all, or those named in the arguments) with the pinned agents and no network but loopback.
import { fetchClaudeCode, isolated } from "./claude_code.ts";
import { fetchCodex, fetchCopilot, fetchGemini, fetchNode, fetchOpenCode, fetchPi } from "./other_agents.ts";
import { buildRelease, RELEASES } from "./released.ts";
import { run } from "./shared.ts";

const env = {
  // The tests of the agents spend much of their time waiting.
  DENO_JOBS: Deno.env.get("DENO_JOBS") ?? String(2 * navigator.hardwareConcurrency),
  CLAUDE_BIN: await fetchClaudeCode(),
  CODEX_BIN: await fetchCodex(),
  GEMINI_BIN: await fetchGemini(),
  COPILOT_BIN: await fetchCopilot(),
  PI_BIN: await fetchPi(),
  AGENTS_NODE: await fetchNode(),
  OPENCODE_BIN: await fetchOpenCode(),
  RELEASED_DIR: await buildRelease(RELEASES.first) ?? "",
  LATEST_RELEASE_DIR: await buildRelease(RELEASES.latest) ?? "",
};
await run(Deno.execPath(), ["install", "--quiet", "--frozen"]);
const wanted = Deno.args.length ? Deno.args : ["src", "tests"];
await run(...isolated([Deno.execPath(), "test", "-A", "--no-check", "--parallel", "--cached-only", ...wanted]), {
  env,
});
