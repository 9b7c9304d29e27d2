import { checkStore } from "../features/check/check.ts";
import { usesJj } from "../git/jj.ts";
import { gitRefusal } from "../git/refusal.ts";
import { type Caller, directoriesOf } from "../session/caller.ts";
import { DEFAULT_OPTIONS, OPTION_NAMES, type OptionName, parseOption } from "../session/options.ts";
import { Config } from "../store/config.ts";
import { loggedFailures } from "../store/failures.ts";
import { localPath } from "../store/local.ts";
import { findStore, hiddenStore, type Store } from "../store/locate.ts";
import { hasPersonalStore, personalFolder } from "../store/personal/folder.ts";
import { projectIds } from "../store/projects.ts";
import { upwardsFrom } from "../util/paths.ts";
import { explain, Problem } from "../util/problem.ts";
import { excerpt, plural } from "../util/text.ts";
import { DAY_MS } from "../util/time.ts";
import { storeOf } from "../workspace/access.ts";
import { inMemory } from "../workspace/open.ts";
import type { Checked, Diagnosis } from "./install/installer.ts";
import { readOptionsFile } from "./options_file.ts";

const RECENT_MS = 3 * DAY_MS;

/** What a check finds. One that fails gives a diagnosis too, and stops no other. */
export async function lookAt(topic: string, check: () => Diagnosis[] | Promise<Diagnosis[]>): Promise<Checked[]> {
  try {
    return (await check()).map((found) => ({ topic, ...found }));
  } catch (error) {
    if (error instanceof Problem) return [{ topic, text: error.message, fix: error.hint }];
    return [{ topic, text: explain(error), fix: "Check that file." }];
  }
}

export function examineStore(caller: Caller): Diagnosis[] {
  const store = findStore(directoriesOf(caller));
  const hidden = hiddenStore(directoriesOf(caller));
  if (hidden) throw hidden;
  if (!store || !projectIds(store).length) return [{ text: "no project here; `threadmind init` starts one" }];
  const diagnoses: Diagnosis[] = [];
  const errors = checkStore(store, caller).filter(({ level }) => level === "error");
  if (errors[0]) {
    const text = `${plural(errors.length, "fault")}, the first at ${errors[0].file}:${errors[0].line}.`;
    diagnoses.push({ text, fix: "`threadmind check` gives each with its fix." });
  } else diagnoses.push({ text: `${store.dir} is sound` });

  const refusal = store.repo && gitRefusal(store.repo);
  if (refusal) diagnoses.push({ text: refusal.message, fix: refusal.hint });
  diagnoses.push(...examineJj(store));

  const { damage } = new Config(store);
  if (damage) diagnoses.push({ text: damage.message, fix: damage.hint });

  const isRecent = (line: string): boolean => caller.clock() - Date.parse(line.split(" ")[0]!) < RECENT_MS;
  const failures = loggedFailures(store).filter(isRecent);
  if (failures.length) {
    diagnoses.push({
      text: [`${plural(failures.length, "hook failure")} in the last 3 days:`, ...failures.slice(-3)].join("\n"),
      fix: `Deal with the cause that they name, then delete ${localPath(store, "failures.log")}.`,
    });
  }
  return diagnoses;
}

/** The user's own memory, and whatever is included here. */
export function examineNeighbours(caller: Caller): Diagnosis[] {
  if (!hasPersonalStore() && !storeOf(caller)) return [];
  const faults = inMemory(caller, ({ catalog }) => catalog.stored.neighbours.flatMap(({ faults }) => faults));
  if (faults.length) return faults.map((text) => ({ text, fix: "Until then, it is left out." }));
  return hasPersonalStore() ? [{ text: `${personalFolder()} is sound` }] : [];
}

function examineJj({ here, checkout }: Store): Diagnosis[] {
  if (here && usesJj(here.top)) {
    return [{
      text:
        "with jj, the branch is the trunk or the only bookmark at `@-`. With none there, no thread can be linked, " +
        "and one that isn't linked never lands. A renamed bookmark needs `threadmind link`, and `tidy` can't resolve " +
        "jj's conflicts",
    }];
  }
  if (here || ![...upwardsFrom(checkout)].some(usesJj)) return [];
  return [{
    text:
      "This is jj without git beside it, so no thread follows a bookmark or lands, and nothing is flagged as stale.",
    fix: "Work in the first workspace, after `jj git colocation enable`.",
  }];
}

export function invalidOption(name: OptionName, value: unknown, where: string): Diagnosis[] {
  if (value === undefined || parseOption(name, String(value)) !== undefined) return [];
  return [{
    text: `"${excerpt(String(value))}" is no valid ${name}, so the default, ${DEFAULT_OPTIONS[name]}, is used.`,
    fix: `Correct or remove ${where}.`,
  }];
}

export function examineOptions(): Diagnosis[] {
  const variables = OPTION_NAMES.flatMap((name) => {
    const upper = `THREADMIND_${name.toUpperCase()}`;
    return invalidOption(name, Deno.env.get(upper), `the variable ${upper}`);
  });
  const file = readOptionsFile();
  if (!file) return variables;
  const faults = file.faults.map(({ message, hint }) => ({ text: message, fix: hint }));
  return [
    ...variables,
    ...faults.length ? faults : [{ text: `${file.path} sets ${Object.keys(file.values).join(", ") || "none"}` }],
  ];
}
