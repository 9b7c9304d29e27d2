import { join } from "pathe";
import { variable } from "../../../util/environment.ts";
import { textOf } from "../../../util/files.ts";
import { conform, isRecord, parseJson } from "../../../util/json.ts";
import { canonical } from "../../../util/paths.ts";
import { Problem } from "../../../util/problem.ts";
import { excerpt } from "../../../util/text.ts";
import { EXE, homeDir, ownPath } from "../../install/places.ts";
import { outputOf } from "../../install/programs.ts";
import { readSettingsText } from "../../install/settings.ts";
import { pluginFiles } from "./plugin_files.ts";

export const MARKETPLACE = "thread-mind";
export const PLUGIN_ID = "thread-mind@thread-mind";
export function configDir(): string {
  return canonical(variable("CLAUDE_CONFIG_DIR") ?? join(homeDir(), ".claude"));
}

export function userSettingsPath(): string {
  return join(configDir(), "settings.json");
}

/** Where `setup` keeps its marketplace. Claude Code loads the plugin from there. */
export function setupDir(): string {
  return join(configDir(), "threadmind");
}

/** The plugin's files that are missing, or that another version or another place of the executable wrote. */
export function outdatedFiles(): [name: string, text: string][] {
  return pluginFiles(ownPath()).filter(([name, text]) => textOf(join(setupDir(), name)) !== text);
}

/** Claude Code's command line. */
export class ClaudeCli {
  constructor(readonly program: string, readonly version: string) {}

  /** On PATH, or where its installer puts it. */
  static find(): ClaudeCli {
    for (const program of ["claude", join(homeDir(), `.local/bin/claude${EXE}`), join(configDir(), "local/claude")]) {
      const version = /\d+\.\d+\.\d+/.exec(outputOf(program, "--version")?.text ?? "")?.[0];
      if (version) return new ClaudeCli(program, version);
    }
    throw new Problem("Claude Code was not found.", "Install it, or put `claude` on PATH.");
  }

  isAtLeast(version: string): boolean {
    return this.version.localeCompare(version, "en", { numeric: true }) >= 0;
  }

  plugin(...args: string[]): string {
    const result = outputOf(this.program, "plugin", ...args);
    if (result?.success) return result.text;
    throw new Problem(
      `\`claude plugin ${args[0]}\` failed: ${excerpt(result?.text ?? "", 600)}`,
      "Fix that, and run this again.",
    );
  }

  /** Our plugin, if it is installed. */
  installed(): { enabled: boolean; version: string } | undefined {
    const plugins = conform(parseJson(this.plugin("list", "--json")), [{ id: "", enabled: false, version: "" }]);
    return plugins.find(({ id }) => id === PLUGIN_ID);
  }

  /** Where the marketplace with our name comes from, if there is one. */
  marketplace(): string | undefined {
    const all = conform(parseJson(this.plugin("marketplace", "list", "--json")), [{ name: "", installLocation: "" }]);
    const ours = all.find(({ name }) => name === MARKETPLACE);
    return ours && canonical(ours.installLocation);
  }
}

export const OLDEST_CLAUDE = "2.1.271";
export const OLDEST_CLAUDE_WITH_MODS = "2.1.287";

/** Claude Code itself ignores a settings file that has comments or trailing commas. */
export function checkPlain(path: string): void {
  const text = readSettingsText(path)?.trim();
  if (!text || isRecord(parseJson(text))) return;
  throw new Problem(
    `Claude Code ignores ${path}, which is not plain JSON.`,
    "Remove its comments and trailing commas.",
  );
}
