import { stripComments } from "jsonc-parser";
import { isRecord, parseJson } from "../../../util/json.ts";
import { lookAt } from "../../examine.ts";
import { outdatedPermissions, partState, repeatedHooks, repeatedServers } from "../../install/diagnoses.ts";
import { hasOurHooks } from "../../install/hook_entries.ts";
import type { Checked, Diagnosis } from "../../install/installer.ts";
import type { SettingsFile } from "../../install/managed_file.ts";
import { versionOf } from "../../install/programs.ts";
import { SERVER_NAME } from "../../install/server_entry.ts";
import { listAt, readSettingsText, valueAt } from "../../install/settings.ts";
import { addGeminiHooks, addGeminiServer, geminiFiles } from "./files.ts";

export async function examineGemini(program: string): Promise<Checked[]> {
  const { settings: file, policy } = geminiFiles();
  const version = await lookAt("Gemini CLI", async () => [{ text: await versionOf(program) }]);
  const obstacles = await lookAt("Gemini CLI settings", () => geminiObstacles(file));
  const parts = [
    ...await lookAt("Gemini CLI hooks", () => {
      const state = { isThere: hasOurHooks(file.read()), isStale: file.lacks(addGeminiHooks) };
      return [partState("gemini", file.path, state), ...repeatedHooks(file.read(), file.path)];
    }),
    ...await lookAt("Gemini CLI server", () => {
      const isThere = valueAt(file.read(), "mcpServers", SERVER_NAME) !== undefined;
      return [partState("gemini", file.path, { isThere, isStale: file.lacks(addGeminiServer) })];
    }),
    ...await lookAt("Gemini CLI policy", () => {
      const isAllowed = (tool: string): boolean => readSettingsText(policy.path)?.includes(`"${tool}"`) ?? false;
      return outdatedPermissions(policy.path, isAllowed, "Run `threadmind setup --agent gemini`.");
    }),
  ];
  return [...version, ...parts, ...obstacles];
}

/** What is the user's to put right. */
export function geminiObstacles(file: SettingsFile): Diagnosis[] {
  const settings = file.read();
  const text = readSettingsText(file.path);
  const diagnoses = repeatedServers(settings.mcpServers, file.path);
  if (text && !isRecord(parseJson(stripComments(text)))) {
    diagnoses.push({
      text: `Gemini CLI can't read ${file.path}.`,
      fix: "Remove its trailing commas and byte order mark.",
    });
  }
  if (valueAt(settings, "hooksConfig", "enabled") === false) {
    diagnoses.push({ text: `${file.path} turns all hooks off.`, fix: "Remove hooksConfig.enabled from it." });
  }
  if (listAt(settings, "hooksConfig", "disabled").some((name) => String(name).startsWith("threadmind-"))) {
    diagnoses.push({ text: `${file.path} turns off hooks of ours.`, fix: "Remove them from hooksConfig.disabled." });
  }
  const allowed = listAt(settings, "mcp", "allowed");
  if (listAt(settings, "mcp", "excluded").includes(SERVER_NAME) || (allowed.length && !allowed.includes(SERVER_NAME))) {
    diagnoses.push({
      text: `${file.path} turns the server off.`,
      fix: `Take ${SERVER_NAME} out of mcp.excluded, or add it to mcp.allowed.`,
    });
  }
  return diagnoses;
}
