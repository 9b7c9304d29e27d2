import { join } from "pathe";
import { variable } from "../../../util/environment.ts";
import { canonical } from "../../../util/paths.ts";
import { AgentFolder } from "../../install/agent_folder.ts";
import { withHooks, withoutHooks } from "../../install/hook_entries.ts";
import { holdsOurHooks, JSON_FORMAT, SettingsFile } from "../../install/managed_file.ts";
import { homeDir, ownPath } from "../../install/places.ts";
import type { Settings } from "../../install/settings.ts";
import { parseToml, tomlEditedTo } from "../../install/toml_edit.ts";
import { codexHooks, withCodexServer, withoutCodexServer } from "./entries.ts";

export interface CodexFiles {
  folder: AgentFolder;
  hooks: SettingsFile;
  config: SettingsFile;
}

export function codexFiles(): CodexFiles {
  const dir = canonical(variable("CODEX_HOME") ?? join(homeDir(), ".codex"));
  const hooks = new SettingsFile(dir, "hooks.json", JSON_FORMAT, withoutHooks);
  const config = new SettingsFile(dir, "config.toml", { parse: parseToml, editedTo: tomlEditedTo }, withoutCodexServer);
  // The hooks come last, as the sign that there is something left to uninstall.
  return { hooks, config, folder: new AgentFolder(dir, [config, hooks], () => holdsOurHooks(hooks)) };
}

export function addCodexHooks(settings: Settings): Settings {
  return withHooks(settings, codexHooks(ownPath(), Deno.build.os));
}

export function addCodexServer(config: Settings): Settings {
  return withCodexServer(config, ownPath());
}
