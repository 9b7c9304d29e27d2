// Writes the files that are derived from the code. A test fails when one is out of date.
import { join } from "pathe";
import { pluginHooks, pluginServer, settingsWithoutPlugin } from "../src/hosts/claude/install/hook_settings.ts";
import { PROMPTS } from "../src/mcp/prompts.ts";
import { RESOURCES, TEMPLATES } from "../src/mcp/resources.ts";
import { LATEST_PROTOCOL_VERSION, SUPPORTED_PROTOCOL_VERSIONS } from "../src/mcp/sdk.ts";
import { TOOLS } from "../src/mcp/tools.ts";
import { reference } from "./reference.ts";
import { ROOT } from "./shared.ts";

const SETTINGS_BLOCK = /(?<=`\.claude\/settings\.json`:\n\n```json\n)[^`]+/;

/** By path from the project's top, what each file should hold. */
export function generated(): Record<string, string> {
  const page = Deno.readTextFileSync(join(ROOT, "docs/without-the-plugin.md"));
  return {
    "docs/reference.md": reference(),
    "docs/without-the-plugin.md": page.replace(SETTINGS_BLOCK, () => compact(settingsWithoutPlugin())),
    "src/mcp/listings.json": `${JSON.stringify(listings(), null, 2)}\n`,
    "plugin/.mcp.json": `${JSON.stringify(pluginServer(), null, 2)}\n`,
    "plugin/hooks/hooks.json": `${JSON.stringify(pluginHooks(), null, 2)}\n`,
  };
}

/** What the server answers with before it has loaded the SDK and the tools. */
function listings(): object {
  return {
    protocolVersions: [...new Set([LATEST_PROTOCOL_VERSION, ...SUPPORTED_PROTOCOL_VERSIONS])],
    tools: TOOLS.map((tool) => tool.listing()),
    prompts: PROMPTS.map(({ text: _, ...rest }) => rest),
    resources: RESOURCES,
    resourceTemplates: TEMPLATES,
  };
}

/** JSON with each hook on one line, as the formatter leaves it. */
function compact(settings: object): string {
  const onOneLine = (part: string): string => part.replace(/\s+/g, " ").replace(/\[ /g, "[").replace(/ \]/g, "]");
  return `${JSON.stringify(settings, null, 2).replace(/\[\s+\{\s+"type"[^}]+\}\s+\]|\[\s+"[^\]]+\]/g, onOneLine)}\n`;
}

if (import.meta.main) {
  for (const [path, text] of Object.entries(generated())) Deno.writeTextFileSync(join(ROOT, path), text);
}
