import type { Caller } from "../session/caller.ts";
import { booleanOf, type OptionName, type Options, optionsFrom } from "../session/options.ts";
import { variable } from "../util/environment.ts";
import type { Host } from "./host.ts";
import { readOptionsFile } from "./options_file.ts";
import { hostNamed } from "./registry.ts";

type Way = "command" | "server";

/** The caller as far as this process's environment tells. `roots` are further places to look for a store. */
export function baseCaller(host: Host, way: Way, roots: readonly string[] = []): Caller {
  return { ...callerWithoutOptions(host, way, roots), options: optionsFor(host, way) };
}

export function callerWithoutOptions(host: Host, way: Way, roots: readonly string[] = []): Caller {
  const { pid, launchedIn, isPlugin, attendance } = host.surroundings(way);
  return {
    host,
    hostNamed,
    clock: Date.now,
    pid,
    isPlugin,
    attendance: statedAttendance() ?? attendance,
    homes: launchedIn ? [launchedIn, ...roots] : [...roots, "."],
  };
}

export function optionsFor(host: Host, way: Way): Options {
  const { option, isChosen } = host.surroundings(way);
  const file = readOptionsFile()?.values ?? {};
  const setting = (name: OptionName): string | undefined => {
    const value = option?.(name);
    return file[name] === undefined || (value !== undefined && isChosen?.(name, value) !== false) ? value : file[name];
  };
  return optionsFrom((name) => variable(`THREADMIND_${name.toUpperCase()}`) ?? setting(name));
}

/** What the user's own variables say of whether anyone is there. That comes before all that a host says. */
export function statedAttendance(): Caller["attendance"] {
  const isInCi = variable("CI") !== undefined && booleanOf(variable("CI")) !== false;
  const isAttended = booleanOf(variable("THREADMIND_ATTENDED")) ?? (isInCi ? false : undefined);
  return isAttended === undefined ? undefined : { isAttended };
}
