import type { Caller } from "../session/caller.ts";
import { booleanOf, type OptionName, type Options, optionsFrom } from "../session/options.ts";
import { variable } from "../util/environment.ts";
import type { Host, Surroundings } from "./host.ts";
import { readOptionsFile } from "./options_file.ts";
import { hostNamed } from "./registry.ts";

/** The caller as far as this process's environment tells. `roots` are further places to look for a store. */
export function baseCaller(host: Host, way: "command" | "server", roots: readonly string[] = []): Caller {
  const surroundings = host.surroundings(way);
  return { ...callerIn(host, surroundings, roots), options: optionsIn(surroundings) };
}

/** For a command that is no hook, and so isn't given all the options. They are read only if hooks have recorded none. */
export function callerWithDefaults(host: Host): Caller {
  const surroundings = host.surroundings("command");
  return { ...callerIn(host, surroundings, []), defaults: () => optionsIn(surroundings) };
}

function callerIn(
  host: Host,
  { pid, launchedIn, isPlugin, attendance }: Surroundings,
  roots: readonly string[],
): Caller {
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

function optionsIn({ option, isChosen }: Surroundings): Options {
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
