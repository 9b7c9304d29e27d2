import type { Caller } from "../session/caller.ts";
import { booleanOf, optionsFrom } from "../session/options.ts";
import { variable } from "../util/environment.ts";
import type { Host } from "./host.ts";
import { hostNamed } from "./registry.ts";

/** The caller as far as this process's environment tells. `roots` are further places to look for a store. */
export function baseCaller(host: Host, way: "command" | "server", roots: readonly string[] = []): Caller {
  const { pid, launchedIn, isPlugin, option, attendance } = host.surroundings(way);
  return {
    host,
    hostNamed,
    clock: Date.now,
    pid,
    isPlugin,
    attendance: statedAttendance() ?? attendance,
    homes: launchedIn ? [launchedIn, ...roots] : [...roots, "."],
    // A variable of the user's comes before the host's setting.
    options: optionsFrom((name) => variable(`THREADMIND_${name.toUpperCase()}`) ?? option?.(name)),
  };
}

/** What the user's own variables say of whether anyone is there. That comes before all that a host says. */
export function statedAttendance(): Caller["attendance"] {
  const isInCi = variable("CI") !== undefined && booleanOf(variable("CI")) !== false;
  const isAttended = booleanOf(variable("THREADMIND_ATTENDED")) ?? (isInCi ? false : undefined);
  return isAttended === undefined ? undefined : { isAttended };
}
