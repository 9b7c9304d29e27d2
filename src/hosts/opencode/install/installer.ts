import { variable } from "../../../util/environment.ts";
import { repeatedServersIn } from "../../install/diagnoses.ts";
import type { Installer } from "../../install/installer.ts";
import { homeDir } from "../../install/places.ts";
import { scriptInstaller } from "../../install/script_installer.ts";
import traits from "../traits.ts";
import source from "./plugin.js" with { type: "text" };

export const INSTALLER: Installer = scriptInstaller({
  host: traits,
  dir: () => `${variable("XDG_CONFIG_HOME") ?? `${homeDir()}/.config`}/opencode`,
  file: "plugins/threadmind.js",
  source,
  obstacles: (dir) => ["json", "jsonc"].flatMap((ending) => repeatedServersIn(`${dir}/opencode.${ending}`, "mcp")),
});
