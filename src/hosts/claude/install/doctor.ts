import { join } from "pathe";
import { findRepo } from "../../../git/repo.ts";
import { DEFAULT_OPTIONS, OPTION_NAMES, parseOption } from "../../../session/options.ts";
import { variable } from "../../../util/environment.ts";
import { statOf } from "../../../util/files.ts";
import { isRecord } from "../../../util/json.ts";
import { canonical } from "../../../util/paths.ts";
import { excerpt } from "../../../util/text.ts";
import { VERSION } from "../../../util/version.ts";
import { type Finding, lookAt } from "../../examine.ts";
import type { Checked } from "../../host.ts";
import { homeDir, ownPath } from "../../install/places.ts";
import { outputOf } from "../../install/programs.ts";
import { parseSettings, readSettingsText, type Settings, valueAt } from "../../install/settings.ts";
import {
  checkPlain,
  ClaudeCli,
  configDir,
  OLDEST_CLAUDE,
  OLDEST_CLAUDE_WITH_MODS,
  outdatedFiles,
  PLUGIN_ID,
  setupDir,
  userSettingsPath,
} from "./installation.ts";

type File = { path: string; settings: Settings };

const OUR_HOOKS = /threadmind_hook|thread-?mind(?:-mcp)?(?:@[\w.]+)?(?:\.exe)?\W+(?:args\W+)?hook/i;
const OUR_SERVER = /thread-?mind-mcp|(?:^|[/\\])thread-?mind(?:\.exe)?$/i;

export async function examine(cwd: string): Promise<Checked[]> {
  const top = findRepo(canonical(cwd))?.top ?? canonical(cwd);
  const results: Checked[] = [];
  const look = async (topic: string, check: () => Finding[]): Promise<void> => {
    results.push(...await lookAt(topic, check));
  };
  const files: File[] = [];
  const paths = [userSettingsPath(), join(top, ".claude/settings.json"), join(top, ".claude/settings.local.json")];
  for (const path of new Set(paths)) {
    await look("settings", () => {
      files.push(fileAt(path));
      checkPlain(path);
      return [];
    });
  }
  const hooked = files.filter(({ settings }) => OUR_HOOKS.test(JSON.stringify(settings.hooks ?? {})));
  let claude: ClaudeCli | undefined;
  let hasPlugin = false;
  await look("Claude Code", () => {
    claude = ClaudeCli.find();
    return [versionOf(claude)];
  });
  await look("plugin", () => {
    const installed = claude?.installed();
    hasPlugin = installed?.enabled ?? false;
    return claude ? [pluginState(claude, installed, hooked.length > 0)] : [];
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

  return results;
}

function fileAt(path: string): File {
  return { path, settings: parseSettings(readSettingsText(path), path) };
}

function versionOf(claude: ClaudeCli): Finding {
  if (claude.isAtLeast(OLDEST_CLAUDE_WITH_MODS)) return { text: claude.version };
  const need = claude.isAtLeast(OLDEST_CLAUDE)
    ? `the buttons and the pane need ${OLDEST_CLAUDE_WITH_MODS}`
    : `ThreadMind needs ${OLDEST_CLAUDE}`;
  return { text: `It is ${claude.version}, and ${need}.`, fix: "Run `claude update`." };
}

function pluginState(claude: ClaudeCli, installed: ReturnType<ClaudeCli["installed"]>, hasOwnHooks: boolean): Finding {
  const fix = "Run `threadmind setup`.";
  if (!installed?.enabled && hasOwnHooks) return { text: "not used; the hooks are declared in settings" };
  if (!installed) return { text: "It is not installed.", fix };
  if (!installed.enabled) {
    checkPlain(userSettingsPath());
    return {
      text: "It is disabled.",
      fix: `Run \`claude plugin enable ${PLUGIN_ID}\`.`,
    };
  }
  if (claude.marketplace() === setupDir() && statOf(setupDir())) {
    if (!outdatedFiles().length) return { text: `${VERSION}, running ${ownPath()}` };
    return { text: "The executable has been upgraded or moved since the plugin was written.", fix };
  }
  const onPath = outputOf("threadmind", "--version")?.text;
  if (onPath === installed.version) return { text: `${onPath}, running threadmind from PATH` };
  return {
    text: onPath
      ? `It is ${installed.version}, and the threadmind on PATH is ${excerpt(onPath)}.`
      : "It needs threadmind on PATH.",
    fix,
  };
}

/** The plugin has a server of its own, so with it any other is one too many. */
function extraServers(top: string, hasPlugin: boolean): Finding[] {
  const user = fileAt(join(variable("CLAUDE_CONFIG_DIR") ? configDir() : homeDir(), ".claude.json"));
  const project = fileAt(join(top, ".mcp.json"));
  const scopes = [
    { scope: "local", path: user.path, servers: valueAt(user.settings, "projects", top, "mcpServers") },
    { scope: "project", path: project.path, servers: project.settings.mcpServers },
    { scope: "user", path: user.path, servers: user.settings.mcpServers },
  ];
  return scopes.flatMap(({ scope, path, servers }) =>
    Object.entries(isRecord(servers) ? servers : {})
      .filter(([name, server]) =>
        [name, valueAt(server, "command"), valueAt(server, "args")].flat().some((word) => OUR_SERVER.test(String(word)))
      )
      .map(([name]) => ({
        text: `${path} has a second ThreadMind server, ${excerpt(name)}.`,
        fix: `Run \`claude mcp remove ${/^[\w-]+$/.test(name) ? name : "<name>"} --scope ${scope}\`.`,
      }))
  ).slice(hasPlugin ? 0 : 1);
}

function invalidOptions(files: readonly File[]): Finding[] {
  return OPTION_NAMES.flatMap((name) => {
    const upper = `THREADMIND_${name.toUpperCase()}`;
    const given = [
      { where: `the variable ${upper}`, value: Deno.env.get(upper) },
      ...files.flatMap(({ path, settings }) => [
        { where: `${upper} in ${path}`, value: valueAt(settings, "env", upper) },
        { where: `${name} in /config`, value: valueAt(settings, "pluginConfigs", PLUGIN_ID, "options", name) },
      ]),
    ];
    return given.filter(({ value }) => value !== undefined && parseOption(name, String(value)) === undefined).map((
      { where, value },
    ) => ({
      text: `"${excerpt(String(value))}" is no valid ${name}, so the default, ${DEFAULT_OPTIONS[name]}, is used.`,
      fix: `Correct or remove ${where}.`,
    }));
  });
}
