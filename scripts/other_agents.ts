import { join } from "pathe";
import { CACHE, fetchPackage } from "./shared.ts";

const CODEX_VERSION = "0.177.3";
const GEMINI_VERSION = "0.72.0";

/** The script that starts the pinned Codex CLI, fetched with npm on first use. It needs Node. */
export async function fetchCodex(): Promise<string> {
  const folder = await fetchPackage("@openai/codex", CODEX_VERSION, join(CACHE, `codex-${CODEX_VERSION}`));
  return join(folder, "bin/codex.js");
}

/** Likewise for Gemini CLI. */
export async function fetchGemini(): Promise<string> {
  const folder = await fetchPackage("@google/gemini-cli", GEMINI_VERSION, join(CACHE, `gemini-cli-${GEMINI_VERSION}`));
  return join(folder, "bundle/gemini.js");
}
