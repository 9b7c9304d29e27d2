import { statOf } from "../../util/files.ts";
import { excerpt } from "../../util/text.ts";
import { handlersIn, hasOurHooks, isOurHandler } from "./hook_entries.ts";
import type { Diagnosis } from "./installer.ts";
import { ownPath } from "./places.ts";
import { ourServersIn, SERVER_NAME } from "./server_entry.ts";
import { parseSettings, readSettingsText, type Settings, valueAt } from "./settings.ts";

const HAND_WRITTEN = /thread-?mind(?:\.exe|\.cmd)?\W+hook /i;

/** Whether a part of the installation is there, and as this executable would write it. */
export function partState(host: string, path: string, state: { isThere: boolean; isStale: boolean }): Diagnosis {
  const fix = `Run \`threadmind setup --agent ${host}\`.`;
  if (!state.isThere) return { text: `Not set up in ${path}.`, fix };
  if (state.isStale) return { text: `${path} was changed, or the executable has been upgraded or moved since.`, fix };
  return programState(`in ${path}`, fix);
}

/** For a part that is as this executable would write it. The npm package's copy can still have been deleted. */
export function programState(part: string, fix: string): Diagnosis {
  const program = ownPath();
  return statOf(program) ? { text: `${part}, running ${program}` } : { text: `${program} is gone.`, fix };
}

/** Whoever let an earlier release save without asking would now be asked at each save, and a script's run refused. */
export function outdatedPermissions(path: string, isAllowed: (tool: string) => boolean, fix: string): Diagnosis[] {
  if (!isAllowed("summary_update") || isAllowed("memory_save")) return [];
  return [{ text: `${path} allows summary_update but not memory_save, with which the agent now saves.`, fix }];
}

export function repeatedHooks(settings: Settings, path: string): Diagnosis[] {
  const isRepeated = handlersIn(settings).some(({ handler }) =>
    !isOurHandler(handler) && HAND_WRITTEN.test(String(valueAt(handler, "command")))
  );
  if (!isRepeated || !hasOurHooks(settings)) return [];
  return [{ text: `${path} declares ThreadMind's hooks a second time.`, fix: "Remove those that you added by hand." }];
}

export function repeatedServers(servers: unknown, path: string): Diagnosis[] {
  return valueAt(servers, SERVER_NAME) === undefined ? [] : otherServersOfOurs(servers, path);
}

/** Likewise in the settings of an agent to which a script adds the server. */
export function repeatedServersIn(path: string, key: string): Diagnosis[] {
  return otherServersOfOurs(parseSettings(readSettingsText(path), path)[key], path);
}

function otherServersOfOurs(servers: unknown, path: string): Diagnosis[] {
  return ourServersIn(servers).filter((name) => name !== SERVER_NAME).map((name) => ({
    text: `${path} has a second ThreadMind server, ${excerpt(name)}.`,
    fix: "Remove it from that file.",
  }));
}

export function asWarnings(diagnoses: Diagnosis[]): string[] {
  return diagnoses.map(({ text, fix }) => `${text} ${fix}`);
}
