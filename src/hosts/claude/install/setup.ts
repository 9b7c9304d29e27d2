import { join } from "pathe";
import { variable } from "../../../util/environment.ts";
import { removeIfPresent, statOf, textOf } from "../../../util/files.ts";
import { conform, isRecord, parseJson } from "../../../util/json.ts";
import { canonical } from "../../../util/paths.ts";
import { Problem } from "../../../util/problem.ts";
import { replaceFile } from "../../../util/replace_file.ts";
import { ALLOWED_TOOLS } from "../../install/grants.ts";
import type { SetupOptions, SetupStep } from "../../install/installer.ts";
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
import { editedTo } from "../../install/settings_edit.ts";
import { commandLine } from "../../install/shell.ts";
import { PLUGIN_TOOLS } from "./hook_settings.ts";
import {
  ClaudeCli,
  claudeProgram,
  MARKETPLACE,
  OLDEST_CLAUDE,
  outdatedFiles,
  PLUGIN_ID,
  setupDir,
  userSettingsPath,
} from "./installation.ts";

/** What `setup` did to the settings: their text before and after, and what it added. */
const RECORD = { hadFile: true, before: "", after: "", rules: [""], statusLine: "" };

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
  const isOurs = current !== undefined && current === readRecord().statusLine;

  const steps: (SetupStep | false)[] = [
    files.length > 0 && {
      description: `Write the plugin to ${dir}, set to run ${ownPath()}`,
      run: () => files.forEach(([name, text]) => replaceFile(join(dir, name), text)),
    },
    !isRegistered && {
      description: `Install it in Claude Code as ${PLUGIN_ID}${
        source && source !== dir ? `, in place of the one from ${source}` : ""
      }`,
      run: () =>
        changeSettings(async (now) => {
          const after = await throughCli(now, async () => {
            if (source && source !== dir) await removeMarketplace(claude, now);
            await claude.change("marketplace", "add", dir);
            await claude.change("install", PLUGIN_ID);
          });
          // Removing the other marketplace takes the user's options with it.
          return withValue({ ...after, pluginConfigs: now.pluginConfigs }, ["enabledPlugins", PLUGIN_ID], true);
        }),
    },
    permissions && rules.length > 0 && {
      description: `Allow without asking, in ${path}: ${
        rules.map((rule) => rule.slice(PLUGIN_TOOLS.length)).join(", ")
      }`,
      question: "Allow the tools that read and save?",
      run: () =>
        changeSettings((now) => withValue(now, ["permissions", "allow"], [...allowedIn(now), ...rules]), {
          rules: [...readRecord().rules, ...rules],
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
  const record = readRecord();
  const text = readSettingsText(path);
  const settings = parseSettings(text, path);
  const unregister = async (): Promise<void> => {
    const after = claudeProgram() ? await uninstallPlugin(settings) : withoutPlugin(settings);
    const original = parseSettings(record.before, path);
    // Untouched since, they go back byte for byte, unless they then named a plugin that we replaced.
    if (text === record.after && valueAt(original, "extraKnownMarketplaces", MARKETPLACE) === undefined) {
      return record.hadFile ? writeSettingsText(path, record.before) : removeIfPresent(path);
    }
    let wanted = record.rules.length
      ? withValue(after, ["permissions", "allow"], allowedIn(after).filter((rule) => !record.rules.includes(rule)))
      : after;
    if (valueAt(wanted, "statusLine", "command") === record.statusLine) wanted = { ...wanted, statusLine: undefined };
    if (text !== undefined) writeSettingsText(path, editedTo(text, withoutLeftovers(wanted, original)));
  };
  return [
    { description: `Remove ${PLUGIN_ID} from Claude Code, and what setup added to ${path}`, run: unregister },
    { description: `Delete ${dir}`, run: () => removeIfPresent(dir) },
  ];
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
  if (valueAt(settings, "extraKnownMarketplaces", MARKETPLACE) === undefined) return;
  await claude.change("marketplace", "remove", MARKETPLACE, "--scope", "user");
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

async function changeSettings(
  change: (settings: Settings) => Settings | Promise<Settings>,
  added: Partial<typeof RECORD> = {},
): Promise<void> {
  const path = userSettingsPath();
  const text = readSettingsText(path);
  const earlier = readRecord();
  const record = earlier.after ? earlier : { ...earlier, hadFile: text !== undefined, before: text ?? "" };
  // First, so that there is a copy of the settings while Claude Code's own command has them.
  writeRecord(record);
  const after = editedTo(text ?? "", await change(parseSettings(text, path)));
  // Once the user has changed them, `before` is no longer what uninstalling should leave.
  const isUntouched = !earlier.after || earlier.after === text;
  writeRecord({ ...record, ...added, after: isUntouched ? after : "(changed by the user)" });
  writeSettingsText(path, after);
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

/** Drops the lists and objects that are empty now and weren't there to begin with. */
function withoutLeftovers(settings: Settings, original: Settings): Settings {
  const paths = [["permissions", "allow"], ["enabledPlugins"], ["extraKnownMarketplaces"], ["pluginConfigs"]];
  return paths.reduce((result, path) => withoutEmpty(result, path, original), settings);
}

function readRecord(): typeof RECORD {
  return conform(parseJson(textOf(join(setupDir(), "setup.json")) ?? ""), RECORD);
}

function writeRecord(record: typeof RECORD): void {
  replaceFile(join(setupDir(), "setup.json"), JSON.stringify(record), { mode: 0o600 });
}
