import { join } from "pathe";
import { removeIfPresent, statOf, textOf } from "../../../util/files.ts";
import { conform, isRecord, parseJson } from "../../../util/json.ts";
import { Problem } from "../../../util/problem.ts";
import { replaceFile } from "../../../util/replace_file.ts";
import type { SetupOptions, SetupStep } from "../../host.ts";
import { ALLOWED_TOOLS } from "../../install/grants.ts";
import { ownPath } from "../../install/places.ts";
import {
  parseSettings,
  readSettingsText,
  type Settings,
  valueAt,
  withValue,
  writeSettingsText,
} from "../../install/settings.ts";
import { editedTo } from "../../install/settings_edit.ts";
import { PLUGIN_TOOLS } from "./hook_settings.ts";
import {
  ClaudeCli,
  MARKETPLACE,
  OLDEST_CLAUDE,
  outdatedFiles,
  PLUGIN_ID,
  setupDir,
  userSettingsPath,
} from "./installation.ts";

/** What `setup` did to the settings: their text before and after, and what it added. */
const RECORD = { hadFile: true, before: "", after: "", rules: [""], statusLine: "" };

export function planSetup({ permissions, statusLine }: SetupOptions): SetupStep[] {
  const claude = ClaudeCli.find();
  if (!claude.isAtLeast(OLDEST_CLAUDE)) {
    throw new Problem(
      `Claude Code is ${claude.version}, and ThreadMind needs ${OLDEST_CLAUDE}.`,
      "Run `claude update`.",
    );
  }
  const [dir, path, files] = [setupDir(), userSettingsPath(), outdatedFiles()];
  const settings = parseSettings(readSettingsText(path), path);
  const source = claude.marketplace();
  const isRegistered = source === dir && claude.installed() && valueAt(settings, "enabledPlugins", PLUGIN_ID) === true;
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
        changeSettings((now) => {
          const after = throughCli(now, () => {
            if (source && source !== dir) claude.plugin("marketplace", "remove", MARKETPLACE);
            claude.plugin("marketplace", "add", dir);
            claude.plugin("install", PLUGIN_ID);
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
  const claude = ClaudeCli.find();
  const record = readRecord();
  const text = readSettingsText(path);
  const settings = parseSettings(text, path);
  const unregister = (): void => {
    const after = throughCli(settings, () => {
      if (claude.marketplace() !== dir) return;
      if (claude.installed()) claude.plugin("uninstall", PLUGIN_ID);
      claude.plugin("marketplace", "remove", MARKETPLACE);
    });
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

/** Claude Code runs this through a shell. */
export function statusLineCommand(): string {
  const path = ownPath();
  return `${/^[\w/:.+-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`} status-line`;
}

function changeSettings(change: (settings: Settings) => Settings, added: Partial<typeof RECORD> = {}): void {
  const path = userSettingsPath();
  const text = readSettingsText(path);
  const earlier = readRecord();
  const record = earlier.after ? earlier : { ...earlier, hadFile: text !== undefined, before: text ?? "" };
  // First, so that there is a copy of the settings while Claude Code's own command has them.
  writeRecord(record);
  const after = editedTo(text ?? "", change(parseSettings(text, path)));
  // Once the user has changed them, `before` is no longer what uninstalling should leave.
  const isUntouched = !earlier.after || earlier.after === text;
  writeRecord({ ...record, ...added, after: isUntouched ? after : "(changed by the user)" });
  writeSettingsText(path, after);
}

/** Claude Code's command refuses comments and lays the file out anew, so it works on plain JSON, which is then put back. */
function throughCli(settings: Settings, run: () => void): Settings {
  const path = userSettingsPath();
  const text = readSettingsText(path);
  try {
    if (text !== undefined && !isRecord(parseJson(text))) writeSettingsText(path, JSON.stringify(settings));
    run();
    return parseSettings(readSettingsText(path), path);
  } finally {
    if (text !== undefined) writeSettingsText(path, text);
  }
}

function allowedIn(settings: Settings): string[] {
  const allow = valueAt(settings, "permissions", "allow");
  return Array.isArray(allow) ? allow : [];
}

/** Drops the lists and objects that are empty now and weren't there to begin with. */
function withoutLeftovers(settings: Settings, original: Settings): Settings {
  const paths = [["permissions", "allow"], ["permissions"], ["enabledPlugins"], ["extraKnownMarketplaces"], [
    "pluginConfigs",
  ]];
  return paths.reduce((result, path) => {
    const isLeftover = /^(?:\{\}|\[\])$/.test(JSON.stringify(valueAt(result, ...path))) &&
      valueAt(original, ...path) === undefined;
    return isLeftover ? withValue(result, path, undefined) : result;
  }, settings);
}

function readRecord(): typeof RECORD {
  return conform(parseJson(textOf(join(setupDir(), "setup.json")) ?? ""), RECORD);
}

function writeRecord(record: typeof RECORD): void {
  replaceFile(join(setupDir(), "setup.json"), JSON.stringify(record), { mode: 0o600 });
}
