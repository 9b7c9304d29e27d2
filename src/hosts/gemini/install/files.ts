import { join } from "pathe";
import { variable } from "../../../util/environment.ts";
import { canonical } from "../../../util/paths.ts";
import { AgentFolder } from "../../install/agent_folder.ts";
import { withHooks } from "../../install/hook_entries.ts";
import { holdsOurHooks, JSON_FORMAT, type ManagedFile, SettingsFile } from "../../install/managed_file.ts";
import { homeDir, ownPath } from "../../install/places.ts";
import type { Settings } from "../../install/settings.ts";
import { geminiHooks, isOurPolicy, withGeminiServer, withoutGeminiEntries } from "./entries.ts";

export interface GeminiFiles {
  folder: AgentFolder;
  settings: SettingsFile;
  policy: ManagedFile & { path: string };
}

export function geminiFiles(): GeminiFiles {
  const dir = canonical(join(variable("GEMINI_CLI_HOME") ?? homeDir(), ".gemini"));
  const settings = new SettingsFile(dir, "settings.json", JSON_FORMAT, withoutGeminiEntries);
  const name = "policies/threadmind-setup.toml";
  const policy = { name, path: join(dir, name), withoutOurs: (text: string) => isOurPolicy(text) ? "" : text };
  return { settings, policy, folder: new AgentFolder(dir, [policy, settings], () => holdsOurHooks(settings)) };
}

export function addGeminiHooks(settings: Settings): Settings {
  return withHooks(settings, geminiHooks(ownPath(), Deno.build.os));
}

export function addGeminiServer(settings: Settings): Settings {
  return withGeminiServer(settings, ownPath());
}
