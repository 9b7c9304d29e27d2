import { conform, isRecord, parseJson } from "../../../util/json.ts";
import { canonical } from "../../../util/paths.ts";
import { plural } from "../../../util/text.ts";
import { lookAt } from "../../examine.ts";
import { outdatedPermissions, partState, repeatedHooks, repeatedServers } from "../../install/diagnoses.ts";
import { handlersIn, hasOurHooks, isOurHandler } from "../../install/hook_entries.ts";
import type { Checked, Diagnosis } from "../../install/installer.ts";
import { versionOf } from "../../install/programs.ts";
import { SERVER_NAME } from "../../install/server_entry.ts";
import { readSettingsText, type Settings, valueAt } from "../../install/settings.ts";
import { approvalPath } from "./entries.ts";
import { addCodexHooks, addCodexServer, type CodexFiles, codexFiles } from "./files.ts";

export async function examineCodex(program: string): Promise<Checked[]> {
  const files = codexFiles();
  const { hooks, config } = files;
  return [
    ...await lookAt("Codex", async () => [{ text: await versionOf(program) }]),
    ...await lookAt("Codex hooks", () => {
      const state = { isThere: hasOurHooks(hooks.read()), isStale: hooks.lacks(addCodexHooks) };
      return [partState("codex", hooks.path, state), ...repeatedHooks(hooks.read(), hooks.path)];
    }),
    ...await lookAt("Codex settings", () => {
      const server = valueAt(config.read(), "mcp_servers", SERVER_NAME);
      const state = { isThere: server !== undefined, isStale: config.lacks(addCodexServer) };
      // With hooks off, Codex doesn't offer to trust any.
      const trust = switchesOff(config.read()).length ? [] : trustState(files);
      const isDecided = (tool: string): boolean => valueAt(config.read(), ...approvalPath(tool)) !== undefined;
      const permissions = outdatedPermissions(config.path, isDecided, "Run `threadmind setup --agent codex`.");
      return [partState("codex", config.path, state), ...codexObstacles(files), ...trust, ...permissions];
    }),
  ];
}

/** What is the user's to put right. */
export function codexObstacles({ hooks, config }: CodexFiles): Diagnosis[] {
  const settings = config.read();
  const text = readSettingsText(hooks.path);
  const diagnoses = repeatedServers(settings.mcp_servers, config.path);
  if (text && !isRecord(parseJson(text))) {
    diagnoses.push({
      text: `Codex ignores ${hooks.path}, which is not plain JSON.`,
      fix: "Remove its comments, trailing commas and byte order mark.",
    });
  }
  for (const name of switchesOff(settings)) {
    diagnoses.push({
      text: `${config.path} turns all hooks off.`,
      fix: `Remove \`${name} = false\` from its [features].`,
    });
  }
  if (handlersIn(settings).length && hasOurHooks(conform(parseJson(text ?? ""), {}))) {
    diagnoses.push({
      text: `Codex warns at each start, because ${config.path} has hooks as well as ${hooks.path}.`,
      fix: "Move yours to the second, and trust them again in /hooks.",
    });
  }
  if (valueAt(settings, "mcp_servers", SERVER_NAME, "enabled") === false) {
    diagnoses.push({ text: `${config.path} turns the server off.`, fix: "Remove `enabled = false` from its entry." });
  }
  return diagnoses;
}

/** The second is the older name of the first. */
function switchesOff(config: Settings): string[] {
  return ["hooks", "codex_hooks"].filter((name) => valueAt(config, "features", name) === false);
}

/** Codex files its trust under a hook's place. Whether that is for the hook as it now reads, only Codex can tell. */
function trustState({ hooks, config }: CodexFiles): Diagnosis[] {
  const states = valueAt(config.read(), "hooks", "state");
  const places = Object.entries(isRecord(states) ? states : {}).flatMap(([key, state]) => {
    const [, path, place] = /^(.+):(\w+:\d+:\d+)$/.exec(key) ?? [];
    const isOn = valueAt(state, "trusted_hash") !== undefined && valueAt(state, "enabled") !== false;
    return isOn && path && canonical(path) === canonical(hooks.path) ? [place] : [];
  });
  const skipped = handlersIn(hooks.read()).filter(({ event, group, index, handler }) => {
    const place = `${event.replace(/\B[A-Z]/g, "_$&").toLowerCase()}:${group}:${index}`;
    return isOurHandler(handler) && !places.includes(place);
  });
  if (!skipped.length) return [];
  return [{
    text: `Codex skips ${
      plural(skipped.length, "hook")
    } of ThreadMind's that you have not trusted, or have turned off.`,
    fix: "Start Codex, and trust them in /hooks.",
  }];
}
