import { lookAt } from "../../examine.ts";
import { partState, repeatedServers } from "../../install/diagnoses.ts";
import type { Checked, Diagnosis } from "../../install/installer.ts";
import { ownPath } from "../../install/places.ts";
import { versionOf } from "../../install/programs.ts";
import { SERVER_NAME } from "../../install/server_entry.ts";
import { listAt, parseSettings, readSettingsText, valueAt } from "../../install/settings.ts";
import { hooksFile } from "./entries.ts";
import { addCopilotServer, copilotFiles } from "./files.ts";

export async function examineCopilot(program: string): Promise<Checked[]> {
  const { hooks, servers } = copilotFiles();
  return [
    ...await lookAt("Copilot CLI", async () => [{ text: await versionOf(program) }]),
    ...await lookAt("Copilot CLI hooks", () => {
      return [
        partState("copilot", hooks.path, { isThere: hooks.isThere(), isStale: hooks.lacks(hooksFile(ownPath())) }),
      ];
    }),
    ...await lookAt("Copilot CLI server", () => {
      const isThere = valueAt(servers.read(), "mcpServers", SERVER_NAME) !== undefined;
      return [partState("copilot", servers.path, { isThere, isStale: servers.lacks(addCopilotServer) })];
    }),
    ...await lookAt("Copilot CLI settings", copilotObstacles),
  ];
}

/** What is the user's to put right. */
export function copilotObstacles(): Diagnosis[] {
  const { dir, servers } = copilotFiles();
  const path = `${dir}/settings.json`;
  const settings = parseSettings(readSettingsText(path), path);
  const diagnoses = repeatedServers(servers.read().mcpServers, servers.path);
  if (settings.disableAllHooks === true) {
    diagnoses.push({ text: `${path} turns all hooks off.`, fix: "Remove disableAllHooks from it." });
  }
  if (listAt(settings, "disabledMcpServers").includes(SERVER_NAME)) {
    diagnoses.push({ text: `${path} turns the server off.`, fix: `Take ${SERVER_NAME} out of disabledMcpServers.` });
  }
  return diagnoses;
}
