import { canonical } from "../../../util/paths.ts";
import { AgentFolder } from "../../install/agent_folder.ts";
import { JSON_FORMAT, SettingsFile } from "../../install/managed_file.ts";
import { OwnFile } from "../../install/own_file.ts";
import { ownPath } from "../../install/places.ts";
import { SERVER_NAME, withoutServer } from "../../install/server_entry.ts";
import type { Settings } from "../../install/settings.ts";
import { copilotHome } from "../home.ts";
import { withCopilotServer } from "./entries.ts";

export interface CopilotFiles {
  dir: string;
  folder: AgentFolder;
  hooks: OwnFile;
  permissions: OwnFile;
  servers: SettingsFile;
}

export function copilotFiles(): CopilotFiles {
  const dir = canonical(copilotHome());
  const hooks = new OwnFile(dir, "hooks/threadmind.json", " --host copilot");
  const permissions = new OwnFile(dir, "hooks/threadmind-permissions.json", `${SERVER_NAME}/`);
  const undo = (settings: Settings, original: Settings): Settings => withoutServer(settings, "mcpServers", original);
  const servers = new SettingsFile(dir, "mcp-config.json", JSON_FORMAT, undo);
  // With no record, the hooks are what shows that the rest is ours, so they go last.
  const folder = new AgentFolder(dir, [permissions, servers, hooks], () => hooks.isThere());
  return { dir, folder, hooks, permissions, servers };
}

export function addCopilotServer(settings: Settings): Settings {
  return withCopilotServer(settings, ownPath());
}
