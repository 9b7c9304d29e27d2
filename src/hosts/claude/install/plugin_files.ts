import marketplace from "../../../../.claude-plugin/marketplace.json" with { type: "text" };
import pluginJson from "../../../../plugin/.claude-plugin/plugin.json" with { type: "json" };
import mcpJson from "../../../../plugin/.mcp.json" with { type: "text" };
import commandsAllow from "../../../../plugin/commands/allow.md" with { type: "text" };
import commandsContext from "../../../../plugin/commands/context.md" with { type: "text" };
import commandsCreate from "../../../../plugin/commands/create.md" with { type: "text" };
import commandsEnforce from "../../../../plugin/commands/enforce.md" with { type: "text" };
import commandsEverywhere from "../../../../plugin/commands/everywhere.md" with { type: "text" };
import commandsForget from "../../../../plugin/commands/forget.md" with { type: "text" };
import commandsInit from "../../../../plugin/commands/init.md" with { type: "text" };
import commandsMerge from "../../../../plugin/commands/merge.md" with { type: "text" };
import commandsMine from "../../../../plugin/commands/mine.md" with { type: "text" };
import commandsRemember from "../../../../plugin/commands/remember.md" with { type: "text" };
import commandsRetract from "../../../../plugin/commands/retract.md" with { type: "text" };
import commandsReview from "../../../../plugin/commands/review.md" with { type: "text" };
import commandsSearch from "../../../../plugin/commands/search.md" with { type: "text" };
import commandsStats from "../../../../plugin/commands/stats.md" with { type: "text" };
import commandsSummary from "../../../../plugin/commands/summary.md" with { type: "text" };
import commandsSwitch from "../../../../plugin/commands/switch.md" with { type: "text" };
import commandsTree from "../../../../plugin/commands/tree.md" with { type: "text" };
import commandsUndo from "../../../../plugin/commands/undo.md" with { type: "text" };
import commandsWhy from "../../../../plugin/commands/why.md" with { type: "text" };
import hooksBrief from "../../../../plugin/hooks/brief.ts" with { type: "text" };
import hooksButtons from "../../../../plugin/hooks/buttons.tsx" with { type: "text" };
import hooksExecutable from "../../../../plugin/hooks/executable.ts" with { type: "text" };
import hooksJson from "../../../../plugin/hooks/hooks.json" with { type: "text" };
import hooksLeaving from "../../../../plugin/hooks/leaving.ts" with { type: "text" };
import hooksPane from "../../../../plugin/hooks/pane.tsx" with { type: "text" };
import hooksRegister from "../../../../plugin/hooks/register.tsx" with { type: "text" };
import hooksShared from "../../../../plugin/hooks/shared.ts" with { type: "text" };
import hooksStatusLine from "../../../../plugin/hooks/status_line.ts" with { type: "text" };
import hooksUsage from "../../../../plugin/hooks/usage.ts" with { type: "text" };
import { isRecord } from "../../../util/json.ts";
import { spawnable } from "../../../util/launcher.ts";
import { cmdExe } from "../../install/places.ts";
import { listAt } from "../../install/settings.ts";

/** The repository's marketplace and plugin, embedded. A test holds this list to the folder. */
const FILES: Record<string, string> = {
  ".claude-plugin/marketplace.json": marketplace,
  "plugin/.claude-plugin/plugin.json": JSON.stringify(pluginJson),
  "plugin/.mcp.json": mcpJson,
  "plugin/commands/allow.md": commandsAllow,
  "plugin/commands/context.md": commandsContext,
  "plugin/commands/create.md": commandsCreate,
  "plugin/commands/enforce.md": commandsEnforce,
  "plugin/commands/everywhere.md": commandsEverywhere,
  "plugin/commands/forget.md": commandsForget,
  "plugin/commands/init.md": commandsInit,
  "plugin/commands/merge.md": commandsMerge,
  "plugin/commands/mine.md": commandsMine,
  "plugin/commands/remember.md": commandsRemember,
  "plugin/commands/retract.md": commandsRetract,
  "plugin/commands/review.md": commandsReview,
  "plugin/commands/search.md": commandsSearch,
  "plugin/commands/stats.md": commandsStats,
  "plugin/commands/summary.md": commandsSummary,
  "plugin/commands/switch.md": commandsSwitch,
  "plugin/commands/tree.md": commandsTree,
  "plugin/commands/undo.md": commandsUndo,
  "plugin/commands/why.md": commandsWhy,
  "plugin/hooks/brief.ts": hooksBrief,
  "plugin/hooks/buttons.tsx": hooksButtons,
  "plugin/hooks/executable.ts": hooksExecutable,
  "plugin/hooks/hooks.json": hooksJson,
  "plugin/hooks/leaving.ts": hooksLeaving,
  "plugin/hooks/pane.tsx": hooksPane,
  "plugin/hooks/register.tsx": hooksRegister,
  "plugin/hooks/shared.ts": hooksShared,
  "plugin/hooks/status_line.ts": hooksStatusLine,
  "plugin/hooks/usage.ts": hooksUsage,
};

/** The files as `setup` writes them: the hooks and the server run this executable, whatever PATH is. */
export function pluginFiles(executable: string): [name: string, text: string][] {
  const [command, ...first] = spawnable(executable, cmdExe());
  const wire = (_key: string, value: unknown): unknown => {
    if (!isRecord(value) || value.command !== "threadmind") return value;
    return { ...value, command, args: [...first, ...listAt(value, "args")] };
  };
  return Object.entries(FILES).map((
    [name, text],
  ) => [name, name.endsWith(".json") ? `${JSON.stringify(JSON.parse(text), wire, 2)}\n` : text]);
}
