import { join } from "pathe";
import { variable } from "../../../util/environment.ts";
import { removeIfPresent, statOf } from "../../../util/files.ts";
import { isRecord, parseJson } from "../../../util/json.ts";
import { canonical } from "../../../util/paths.ts";
import { Problem } from "../../../util/problem.ts";
import { replaceFile } from "../../../util/replace_file.ts";
import { AgentFolder, type UndoRecord } from "../../install/agent_folder.ts";
import { ALLOWED_TOOLS } from "../../install/grants.ts";
import type { SetupOptions, SetupStep } from "../../install/installer.ts";
import { JSON_FORMAT, SettingsFile } from "../../install/managed_file.ts";
import { ownPath } from "../../install/places.ts";
import { isProgram, onPath } from "../../install/programs.ts";
import {
  parseSettings,
  readSettingsText,
  type Settings,
  valueAt,
  withoutEmpty,
  withValue,
  writeSettingsText,
} from "../../install/settings.ts";
import { commandLine } from "../../install/shell.ts";
import { PLUGIN_TOOLS } from "./hook_settings.ts";
import {
  ClaudeCli,
  claudeProgram,
  configDir,
  MARKETPLACE,
  OLDEST_CLAUDE,
  outdatedFiles,
  PLUGIN_ID,
  setupDir,
  userSettingsPath,
} from "./installation.ts";

export async function planSetup({ permissions, statusLine }: SetupOptions): Promise<SetupStep[]> {
  const claude = await ClaudeCli.find();
  if (!claude.isAtLeast(OLDEST_CLAUDE)) {
    throw new Problem(
      `Claude Code is ${claude.version}, and ThreadMind needs ${OLDEST_CLAUDE}.`,
      "Run `claude update`.",
    );
  }
  const [dir, path, files] = [setupDir(), userSettingsPath(), outdatedFiles()];
  const settings = parseSettings(readSettingsText(path), path);
  const source = await claude.marketplace();
  const isRegistered = source === dir && await claude.isInstalledForUser() &&
    valueAt(settings, "enabledPlugins", PLUGIN_ID) === true;
  const allowed = allowedIn(settings);
  const rules = allowed.includes(`${PLUGIN_TOOLS}*`)
    ? []
    : ALLOWED_TOOLS.map((tool) => PLUGIN_TOOLS + tool).filter((rule) => !allowed.includes(rule));
  const [command, current] = [statusLineCommand(), valueAt(settings, "statusLine", "command")];
  const isOurs = current !== undefined && current === claudeFolder().record().statusLine;

  const steps: (SetupStep | false)[] = [
    files.length > 0 && {
      description: `Write the plugin to ${dir}, set to run ${ownPath()}`,
      run: () => files.forEach(([name, text]) => replaceFile(join(dir, name), text)),
    },
    !isRegistered && {
      description: `Install it in Claude Code as ${PLUGIN_ID}${
        source && source !== dir ? `, in place of the one from ${source}` : ""
      }`,
      run: () => installPlugin(claude, source),
    },
    permissions && rules.length > 0 && {
      description: `Allow without asking, in ${path}: ${
        rules.map((rule) => rule.slice(PLUGIN_TOOLS.length)).join(", ")
      }`,
      question: "Allow the tools that read and save?",
      run: () =>
        changeSettings((now) => withValue(now, ["permissions", "allow"], [...allowedIn(now), ...rules]), {
          rules: [...claudeFolder().record().rules, ...rules],
        }),
    },
    (isOurs ? current !== command : statusLine && settings.statusLine === undefined) && {
      description: `Set the status line, in ${path}: ${command}`,
      question: isOurs ? undefined : "Set the status line?",
      run: () =>
        changeSettings(
          (now) => withValue(withValue(now, ["statusLine", "type"], "command"), ["statusLine", "command"], command),
          { statusLine: command },
        ),
    },
  ];
  return steps.filter((step) => step !== false);
}

export function planUninstall(): SetupStep[] {
  const [dir, path] = [setupDir(), userSettingsPath()];
  if (!statOf(dir)) return [];
  const settings = userSettings().read();
  const unregister = async (): Promise<void> => {
    const after = claudeProgram() ? await uninstallPlugin(settings) : withoutPlugin(settings);
    claudeFolder().restore(userSettings(() => after));
  };
  return [
    { description: `Remove ${PLUGIN_ID} from Claude Code, and what setup added to ${path}`, run: unregister },
    { description: `Delete ${dir}`, run: () => removeIfPresent(dir) },
  ];
}

function claudeFolder(): AgentFolder {
  return new AgentFolder(configDir(), [userSettings()], () => false);
}

function userSettings(removePlugin: (settings: Settings) => Settings = withoutPlugin): SettingsFile {
  const undo = (now: Settings, original: Settings): Settings => withoutAdditions(removePlugin(now), original);
  const namesPlugin = (text: string): boolean => hasMarketplace(parseSettings(text, userSettingsPath()));
  return new SettingsFile(configDir(), "settings.json", JSON_FORMAT, undo, namesPlugin);
}

async function installPlugin(claude: ClaudeCli, source: string | undefined): Promise<void> {
  const now = userSettings().read();
  // So that the record has a copy of the settings while Claude Code's own command has them.
  if (statOf(userSettingsPath())) changeSettings((same) => same);
  const after = await throughCli(now, async () => {
    if (source && source !== setupDir()) await removeMarketplace(claude, now);
    await claude.change("marketplace", "add", setupDir());
    await claude.change("install", PLUGIN_ID);
  });
  // Removing the other marketplace takes the user's options with it.
  changeSettings(() => withValue({ ...after, pluginConfigs: now.pluginConfigs }, ["enabledPlugins", PLUGIN_ID], true));
}

async function uninstallPlugin(settings: Settings): Promise<Settings> {
  const claude = await ClaudeCli.find();
  return await throughCli(settings, async () => {
    if (await claude.marketplace() !== setupDir()) return;
    if (await claude.isInstalledForUser()) await claude.change("uninstall", PLUGIN_ID);
    await removeMarketplace(claude, settings);
  });
}

/** What Claude Code's command would take out, for when that is gone. */
function withoutPlugin(settings: Settings): Settings {
  const source = valueAt(settings, "extraKnownMarketplaces", MARKETPLACE, "source", "path");
  if (typeof source !== "string" || canonical(source) !== setupDir()) return settings;
  const paths = [["enabledPlugins", PLUGIN_ID], ["pluginConfigs", PLUGIN_ID], ["extraKnownMarketplaces", MARKETPLACE]];
  return paths.reduce((result, path) => withValue(result, path, undefined), settings);
}

/** With no scope, the command empties a repository's settings too. With one, it fails unless it is declared there. */
async function removeMarketplace(claude: ClaudeCli, settings: Settings): Promise<void> {
  if (hasMarketplace(settings)) await claude.change("marketplace", "remove", MARKETPLACE, "--scope", "user");
}

function hasMarketplace(settings: Settings): boolean {
  return valueAt(settings, "extraKnownMarketplaces", MARKETPLACE) !== undefined;
}

/** Claude Code runs this through a shell: on Windows, Git Bash if there is one and PowerShell if not. */
function statusLineCommand(): string {
  return commandLine(Deno.build.os === "windows" && !hasGitBash() ? "powershell" : "posix", ownPath(), "status-line");
}

function hasGitBash(): boolean {
  const git = onPath("git");
  const besideGit = git ? ["../../bin/bash.exe", "../../../bin/bash.exe"].map((path) => join(git, path)) : [];
  return [variable("CLAUDE_CODE_GIT_BASH_PATH") ?? "", ...besideGit].some(isProgram);
}

function changeSettings(change: (settings: Settings) => Settings, added?: Partial<UndoRecord>): void {
  const file = userSettings();
  claudeFolder().write(file, (text) => file.edited(text, change), added);
}

/** Claude Code's command refuses comments and lays the file out anew, so it works on plain JSON, which is then put back. */
async function throughCli(settings: Settings, run: () => Promise<void>): Promise<Settings> {
  const path = userSettingsPath();
  const text = readSettingsText(path);
  try {
    if (text !== undefined && !isRecord(parseJson(text))) writeSettingsText(path, JSON.stringify(settings));
    await run();
    return parseSettings(readSettingsText(path), path);
  } finally {
    if (text === undefined) removeIfPresent(path);
    else writeSettingsText(path, text);
  }
}

function allowedIn(settings: Settings): string[] {
  const allow = valueAt(settings, "permissions", "allow");
  return Array.isArray(allow) ? allow : [];
}

/** Takes out our rules and status line, and the lists and objects that are then empty and weren't there before. */
function withoutAdditions(settings: Settings, original: Settings): Settings {
  const { rules, statusLine } = claudeFolder().record();
  const theirs = allowedIn(settings).filter((rule) => !rules.includes(rule));
  let rest = rules.length ? withValue(settings, ["permissions", "allow"], theirs) : settings;
  if (valueAt(rest, "statusLine", "command") === statusLine) rest = { ...rest, statusLine: undefined };
  const paths = [["permissions", "allow"], ["enabledPlugins"], ["extraKnownMarketplaces"], ["pluginConfigs"]];
  return paths.reduce((result, path) => withoutEmpty(result, path, original), rest);
}
