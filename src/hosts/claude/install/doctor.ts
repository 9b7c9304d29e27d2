import { join } from "pathe";
import { findRepo } from "../../../git/repo.ts";
import { OPTION_NAMES } from "../../../session/options.ts";
import { variable } from "../../../util/environment.ts";
import { statOf, textOf } from "../../../util/files.ts";
import { canonical, isWithin } from "../../../util/paths.ts";
import { excerpt } from "../../../util/text.ts";
import { VERSION } from "../../../util/version.ts";
import { invalidOption, lookAt } from "../../examine.ts";
import { outdatedPermissions, programState } from "../../install/diagnoses.ts";
import type { Checked, Diagnosis } from "../../install/installer.ts";
import { homeDir } from "../../install/places.ts";
import { outputOf } from "../../install/programs.ts";
import { ourServersIn } from "../../install/server_entry.ts";
import { listAt, parseSettings, readSettingsText, type Settings, valueAt } from "../../install/settings.ts";
import {
  checkPlain,
  ClaudeCli,
  configDir,
  type InstalledPlugin,
  OLDEST_CLAUDE,
  OLDEST_CLAUDE_WITH_MODS,
  outdatedFiles,
  PLUGIN_ID,
  setupDir,
  userSettingsPath,
} from "./installation.ts";

type File = { path: string; settings: Settings };

const OUR_HOOKS = /threadmind_hook|thread-?mind(?:-mcp)?(?:@[\w.]+)?(?:\.exe)?\W+(?:args\W+)?hook/i;

function topOf(cwd: string): string {
  return findRepo(canonical(cwd))?.top ?? canonical(cwd);
}

function settingsPaths(top: string): string[] {
  const paths = [userSettingsPath(), join(top, ".claude/settings.json"), join(top, ".claude/settings.local.json")];
  return [...new Set(paths)];
}

/** By `setup`, from a marketplace, or with hooks in the settings. */
export function isSetUp(cwd: string): boolean {
  const texts = settingsPaths(topOf(cwd)).map((path) => textOf(path) ?? "");
  return statOf(setupDir()) !== undefined || texts.some((text) => text.includes(PLUGIN_ID) || OUR_HOOKS.test(text));
}

export async function examine(cwd: string): Promise<Checked[]> {
  const top = topOf(cwd);
  const results: Checked[] = [];
  const look = async (topic: string, check: () => Diagnosis[] | Promise<Diagnosis[]>): Promise<void> => {
    results.push(...await lookAt(topic, check));
  };
  const files: File[] = [];
  for (const path of settingsPaths(top)) {
    await look("settings", () => {
      files.push(fileAt(path));
      checkPlain(path);
      return [];
    });
  }
  const hooked = files.filter(({ settings }) => OUR_HOOKS.test(JSON.stringify(settings.hooks ?? {})));
  let claude: ClaudeCli | undefined;
  let hasPlugin = false;
  await look("Claude Code", async () => {
    claude = await ClaudeCli.find();
    return [versionState(claude)];
  });
  await look("plugin", async () => {
    if (!claude) return [];
    const all = await claude.installations();
    const installed = all.find(({ enabled }) => enabled) ??
      all.find(({ projectPath }) => !projectPath || isWithin(canonical(projectPath), canonical(cwd)));
    hasPlugin = installed?.enabled ?? false;
    if (!hasPlugin && hooked.length) return [{ text: "not used; the hooks are declared in settings" }];
    if (installed) return [await pluginState(claude, installed)];
    const text = all.length ? "It is not installed here, only for another project." : "It is not installed.";
    return [{ text, fix: "Run `threadmind setup`." }];
  });
  await look("server", () => extraServers(top, hasPlugin));
  await look("hooks", () => [
    ...hooked.slice(hasPlugin ? 0 : 1).map(({ path }) => ({
      text: `${path} declares ThreadMind's hooks a second time.`,
      fix: "Remove them from it.",
    })),
    ...files.filter(({ settings }) => settings.disableAllHooks === true).map(({ path }) => ({
      text: `${path} turns all hooks off.`,
      fix: "Remove disableAllHooks from it.",
    })),
  ]);
  await look("options", () => invalidOptions(files));
  await look("permissions", () => files.flatMap((file) => permissionState(file, files)));

  return results;
}

function fileAt(path: string): File {
  return { path, settings: parseSettings(readSettingsText(path), path) };
}

function versionState(claude: ClaudeCli): Diagnosis {
  if (claude.isAtLeast(OLDEST_CLAUDE_WITH_MODS)) return { text: claude.version };
  const need = claude.isAtLeast(OLDEST_CLAUDE)
    ? `the buttons and the pane need ${OLDEST_CLAUDE_WITH_MODS}`
    : `ThreadMind needs ${OLDEST_CLAUDE}`;
  return { text: `It is ${claude.version}, and ${need}.`, fix: "Run `claude update`." };
}

async function pluginState(claude: ClaudeCli, installed: InstalledPlugin): Promise<Diagnosis> {
  const fix = "Run `threadmind setup`.";
  if (!installed.enabled) {
    checkPlain(userSettingsPath());
    return {
      text: "It is disabled.",
      fix: `Run \`claude plugin enable ${PLUGIN_ID}\`.`,
    };
  }
  if (await claude.marketplace() === setupDir() && statOf(setupDir())) {
    if (!outdatedFiles().length) return programState(VERSION, fix);
    return { text: "The executable has been upgraded or moved since the plugin was written.", fix };
  }
  const onPath = (await outputOf("threadmind", ["--version"]))?.text;
  if (onPath === installed.version) return { text: `${onPath}, running threadmind from PATH` };
  return {
    text: onPath
      ? `It is ${installed.version}, and the threadmind on PATH is ${excerpt(onPath)}.`
      : "It needs threadmind on PATH.",
    fix,
  };
}

/** The plugin has a server of its own, so with it any other is one too many. */
function extraServers(top: string, hasPlugin: boolean): Diagnosis[] {
  const user = fileAt(join(variable("CLAUDE_CONFIG_DIR") ? configDir() : homeDir(), ".claude.json"));
  const project = fileAt(join(top, ".mcp.json"));
  const scopes = [
    { scope: "local", path: user.path, servers: valueAt(user.settings, "projects", top, "mcpServers") },
    { scope: "project", path: project.path, servers: project.settings.mcpServers },
    { scope: "user", path: user.path, servers: user.settings.mcpServers },
  ];
  return scopes.flatMap(({ scope, path, servers }) =>
    ourServersIn(servers).map((name) => ({
      text: `${path} has a second ThreadMind server, ${excerpt(name)}.`,
      fix: `Run \`claude mcp remove ${/^[\w-]+$/.test(name) ? name : "<name>"} --scope ${scope}\`.`,
    }))
  ).slice(hasPlugin ? 0 : 1);
}

/** Any of the files may have decided on the newer tool. */
function permissionState({ path, settings }: File, files: readonly File[]): Diagnosis[] {
  const rulesIn = (each: Settings, list: string): string[] => listAt(each, "permissions", list).map(String);
  const rule = rulesIn(settings, "allow").find((each) => each.endsWith("__summary_update"));
  if (!rule) return [];
  const decided = files.flatMap((file) => ["allow", "ask", "deny"].flatMap((list) => rulesIn(file.settings, list)));
  const ruleFor = (tool: string): string => rule.replace("summary_update", tool);
  const isDecided = (tool: string): boolean => decided.includes(ruleFor(tool)) || decided.includes(ruleFor("*"));
  const isSetups = path === userSettingsPath() && statOf(setupDir()) !== undefined;
  const fix = isSetups ? "Run `threadmind setup`." : `Add "${excerpt(ruleFor("memory_save"))}" beside it.`;
  return outdatedPermissions(path, isDecided, fix);
}

function invalidOptions(files: readonly File[]): Diagnosis[] {
  return OPTION_NAMES.flatMap((name) => {
    const upper = `THREADMIND_${name.toUpperCase()}`;
    return files.flatMap(({ path, settings }) => [
      ...invalidOption(name, valueAt(settings, "env", upper), `${upper} in ${path}`),
      ...invalidOption(name, valueAt(settings, "pluginConfigs", PLUGIN_ID, "options", name), `${name} in /config`),
    ]);
  });
}
