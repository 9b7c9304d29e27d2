import manifest from "../../plugin/.claude-plugin/plugin.json" with { type: "json" };

/** The plugin's manifest holds the one version number, for the executable and the server too. */
export const VERSION: string = manifest.version;
