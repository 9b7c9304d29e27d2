import { join } from "pathe";
import type { WindowReport } from "../../session/host_traits.ts";
import { homeFolder } from "../../store/user_folder.ts";
import { variable } from "../../util/environment.ts";
import { textOf } from "../../util/files.ts";

/** Codex reports 95% of the model's window, and compacts at 90% of it. */
const COMPACTS_AT_SHARE = 90 / 95;
const USUAL_WINDOW = 258_400;

export function codexWindow({ compactsAt, model }: WindowReport, configured: number): number {
  return configured || Math.min(compactsAt || Infinity, Math.round((model || USUAL_WINDOW) * COMPACTS_AT_SHARE));
}

/** The user's own compaction point. A hook can't afford a TOML parser, and this is a number before the first table. */
export function configuredLimit(): number | undefined {
  const home = variable("CODEX_HOME") ?? join(homeFolder() ?? "", ".codex");
  const [top = ""] = (textOf(join(home, "config.toml")) ?? "").split(/^\s*\[/m);
  const limit = /^\s*model_auto_compact_token_limit\s*=\s*([\d_]+)/m.exec(top)?.[1];
  return limit ? Number(limit.replaceAll("_", "")) : undefined;
}
