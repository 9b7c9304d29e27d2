import type { Caller } from "../session/caller.ts";
import { booleanOf, type OptionName, optionsFrom } from "../session/options.ts";
import { variable } from "../util/environment.ts";
import type { Host } from "./host.ts";
import { readOptionsFile } from "./options_file.ts";
import { hostNamed } from "./registry.ts";

/** The caller as far as this process's environment tells. `roots` are further places to look for a store. */
export function baseCaller(host: Host, way: "command" | "server", roots: readonly string[] = []): Caller {
  const { pid, launchedIn, isPlugin, option, isChosen, attendance } = host.surroundings(way);
  const file = readOptionsFile()?.values ?? {};
  const setting = (name: OptionName): string | undefined => {
    const value = option?.(name);
    return file[name] === undefined || (value !== undefined && isChosen?.(name, value) !== false) ? value : file[name];
  };
  return {
    host,
    hostNamed,
    clock: Date.now,
    pid,
    isPlugin,
    attendance: statedAttendance() ?? attendance,
    homes: launchedIn ? [launchedIn, ...roots] : [...roots, "."],
    options: optionsFrom((name) => variable(`THREADMIND_${name.toUpperCase()}`) ?? setting(name)),
  };
}

/** What the user's own variables say of whether anyone is there. That comes before all that a host says. */
export function statedAttendance(): Caller["attendance"] {
  const isInCi = variable("CI") !== undefined && booleanOf(variable("CI")) !== false;
  const isAttended = booleanOf(variable("THREADMIND_ATTENDED")) ?? (isInCi ? false : undefined);
  return isAttended === undefined ? undefined : { isAttended };
}
