import { variable } from "../../../util/environment.ts";
import { repeatedServersIn } from "../../install/diagnoses.ts";
import { homeDir } from "../../install/places.ts";
import type { Diagnosis, Installer } from "../../install/installer.ts";
import { scriptInstaller } from "../../install/script_installer.ts";
import { SERVER_NAME } from "../../install/server_entry.ts";
import { parseSettings, readSettingsText, valueAt } from "../../install/settings.ts";
import traits from "../traits.ts";
import source from "./extension.js" with { type: "text" };

export const INSTALLER: Installer = scriptInstaller({
  host: traits,
  dir: () => variable("PI_CODING_AGENT_DIR")?.replace(/^~(?=\/)/, homeDir) ?? `${homeDir()}/.pi/agent`,
  file: "extensions/threadmind.js",
  source,
  obstacles: (dir) => [...repeatedServersIn(`${dir}/mcp.json`, "mcpServers"), ...hidingServerIn(`${dir}/mcp.json`)],
});

/** An entry of the user's overrides the script's, and by default Pi doesn't declare a server's tools to the model. */
function hidingServerIn(path: string): Diagnosis[] {
  const server = valueAt(parseSettings(readSettingsText(path), path), "mcpServers", SERVER_NAME);
  if (server === undefined || valueAt(server, "exposure") === "direct" || valueAt(server, "enabled") === false) {
    return [];
  }
  return [{
    text: `${path} has its own ${SERVER_NAME} server, whose tools Pi doesn't show to the model.`,
    fix: 'Remove it from that file, or give it "exposure": "direct".',
  }];
}
