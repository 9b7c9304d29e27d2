import { isRecord } from "../../util/json.ts";
import { checkShape, listAt, type Settings, valueAt, withoutEmpty, withValue } from "./settings.ts";
import { guardedCommandLine, isGuarded, type Shell } from "./shell.ts";

/** One entry in an event's list, in the layout that the agents share. */
export interface HookGroup {
  matcher?: string;
  hooks: Settings[];
}

/** By the agent's name for each event, our entry for it. */
export type HookGroups = Record<string, HookGroup>;

export function hookCommandLine(shell: Shell, program: string, hook: string, host: string): string {
  return guardedCommandLine(shell, program, `hook ${hook} --host ${host}`);
}

/** Whether `setup` wrote this handler, wherever the executable then was. */
export function isOurHandler(handler: unknown): boolean {
  const command = String(valueAt(handler, "command"));
  return isGuarded(command) && / hook [a-z-]+ --host [a-z]+(?:(?: 2>\/dev\/null)?; exit 0)?$/.test(command);
}

/** Every handler in the settings, with its place. */
export function handlersIn(settings: Settings): { event: string; group: number; index: number; handler: unknown }[] {
  return Object.keys(isRecord(settings.hooks) ? settings.hooks : {}).flatMap((event) =>
    listAt(settings, "hooks", event).flatMap((entry, group) =>
      listAt(entry, "hooks").map((handler, index) => ({ event, group, index, handler }))
    )
  );
}

export function hasOurHooks(settings: Settings): boolean {
  return handlersIn(settings).some(({ handler }) => isOurHandler(handler));
}

/** Ours are replaced where they stand, since an agent may know the hooks that the user trusts by their places. */
export function withHooks(settings: Settings, wanted: HookGroups): Settings {
  checkShape(settings, ["hooks"], "table");
  let result = withoutHooks(settings, {}, Object.keys(wanted));
  for (const [event, ours] of Object.entries(wanted)) {
    checkShape(settings, ["hooks", event], "list");
    const groups = listAt(settings, "hooks", event);
    const at = groups.findIndex((group) => listAt(group, "hooks").some(isOurHandler));
    if (at < 0) {
      result = withValue(result, ["hooks", event], [...groups, ours]);
      continue;
    }
    const handlers = listAt(groups[at], "hooks");
    const first = handlers.findIndex(isOurHandler);
    const hooks = handlers.flatMap((handler, i) => i === first ? ours.hooks : isOurHandler(handler) ? [] : [handler]);
    const renewed = hooks.length > ours.hooks.length ? withValue(groups[at], ["hooks"], hooks) : ours;
    result = withValue(result, ["hooks", event], [...groups.slice(0, at), renewed, ...othersOf(groups.slice(at + 1))]);
  }
  return result;
}

export function withoutHooks(settings: Settings, original: Settings, spared: string[] = []): Settings {
  let result = settings;
  for (const { event, handler } of handlersIn(settings)) {
    if (!isOurHandler(handler) || spared.includes(event)) continue;
    result = withValue(result, ["hooks", event], othersOf(listAt(settings, "hooks", event)));
    result = withoutEmpty(result, ["hooks", event], original);
  }
  return result;
}

function othersOf(groups: unknown[]): unknown[] {
  return groups.flatMap((group) => {
    const handlers = listAt(group, "hooks");
    if (!handlers.some(isOurHandler)) return [group];
    const others = handlers.filter((handler) => !isOurHandler(handler));
    return others.length ? [withValue(group, ["hooks"], others)] : [];
  });
}

/** How many of the user's own handlers would have another place without ours. */
export function handlersAfterOurs(settings: Settings): number {
  const theirs = handlersIn(settings).filter(({ handler }) => !isOurHandler(handler));
  const later = handlersIn(withoutHooks(settings, {}));
  return theirs.filter(({ group, index }, i) => later[i]?.group !== group || later[i]?.index !== index).length;
}
