import { variable } from "../../../util/environment.ts";
import { repeatedServersIn } from "../../install/diagnoses.ts";
import { homeDir } from "../../install/places.ts";
import type { Installer } from "../../install/installer.ts";
import { scriptInstaller } from "../../install/script_installer.ts";
import traits from "../traits.ts";
import source from "./extension.js" with { type: "text" };

export const INSTALLER: Installer = scriptInstaller({
  host: traits,
  dir: () => variable("PI_CODING_AGENT_DIR")?.replace(/^~(?=\/)/, homeDir) ?? `${homeDir()}/.pi/agent`,
  file: "extensions/threadmind.js",
  source,
  obstacles: (dir) => repeatedServersIn(`${dir}/mcp.json`, "mcpServers"),
});
