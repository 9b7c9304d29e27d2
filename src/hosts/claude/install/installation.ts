import { join } from "pathe";
import { variable } from "../../../util/environment.ts";
import { textOf } from "../../../util/files.ts";
import { conform, isRecord, parseJson } from "../../../util/json.ts";
import { canonical } from "../../../util/paths.ts";
import { Problem } from "../../../util/problem.ts";
import { excerpt } from "../../../util/text.ts";
import { EXE, homeDir, ownPath } from "../../install/places.ts";
import { isProgram, notFound, onPath, outputOf, versionOf } from "../../install/programs.ts";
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

/** On PATH, or where its installer puts it. */
export function claudeProgram(): string | undefined {
  const elsewhere = [join(homeDir(), `.local/bin/claude${EXE}`), join(configDir(), "local/claude")];
  return onPath("claude") ?? elsewhere.find(isProgram);
}

export interface InstalledPlugin {
  enabled: boolean;
  version: string;
  scope: string;
  /** The project that it was installed for, unless it was for all. */
  projectPath: string;
}

/** Claude Code's command line. */
export class ClaudeCli {
  constructor(readonly program: string, readonly version: string) {}

  static async find(): Promise<ClaudeCli> {
    const program = claudeProgram();
    if (!program) throw notFound("Claude Code", "claude");
    return new ClaudeCli(program, await versionOf(program));
  }

  isAtLeast(version: string): boolean {
    return this.version.localeCompare(version, "en", { numeric: true }) >= 0;
  }

  /** Runs in our own folder, so that no repository's settings are within its reach. */
  async change(...args: string[]): Promise<void> {
    await this.plugin(args, setupDir());
  }

  private async plugin(args: string[], cwd?: string): Promise<string> {
    const result = await outputOf(this.program, ["plugin", ...args], cwd);
    if (result?.success) return result.text;
    throw new Problem(
      `\`claude plugin ${args[0]}\` failed: ${excerpt(result?.text ?? "", 600)}`,
      "Fix that, and run this again.",
    );
  }

  /** Each installation of our plugin: for the user, or for one project. */
  async installations(): Promise<InstalledPlugin[]> {
    const blank = { id: "", enabled: false, version: "", scope: "user", projectPath: "" };
    return conform(parseJson(await this.plugin(["list", "--json"])), [blank]).filter(({ id }) => id === PLUGIN_ID);
  }

  async isInstalledForUser(): Promise<boolean> {
    return (await this.installations()).some(({ scope }) => scope === "user");
  }

  /** Where the marketplace with our name comes from, if there is one. */
  async marketplace(): Promise<string | undefined> {
    const text = await this.plugin(["marketplace", "list", "--json"]);
    const all = conform(parseJson(text), [{ name: "", installLocation: "" }]);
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
