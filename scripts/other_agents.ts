import { join } from "pathe";
import { CACHE, fetchPackage } from "./shared.ts";

const CODEX_VERSION = "0.177.3";
const GEMINI_VERSION = "0.72.0";
const COPILOT_VERSION = "1.0.102";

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

/** The pinned Copilot CLI's executable for this platform. */
export async function fetchCopilot(): Promise<string> {
  const isWindows = Deno.build.os === "windows";
  const name = `@github/copilot-${isWindows ? "win32" : Deno.build.os}-${
    Deno.build.arch === "aarch64" ? "arm64" : "x64"
  }`;
  const folder = await fetchPackage(name, COPILOT_VERSION, join(CACHE, `copilot-${COPILOT_VERSION}`));
  return join(folder, isWindows ? "copilot.exe" : "copilot");
}
