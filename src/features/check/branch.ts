import { breachesOfChange } from "../../checks/breaches.ts";
import { rulesAmong } from "../../checks/rules.ts";
import { changesSince } from "../../git/branch_diff.ts";
import { gitRefusal } from "../../git/refusal.ts";
import type { Repo } from "../../git/repo.ts";
import { forkPoint } from "../../git/tracking.ts";
import type { Caller } from "../../session/caller.ts";
import { type Store, STORE_FOLDER } from "../../store/locate.ts";
import { projectIds } from "../../store/projects.ts";
import { readOnlyRecords } from "../../store/records.ts";
import { statOf } from "../../util/files.ts";
import { Problem } from "../../util/problem.ts";
import { excerpt, shellWord } from "../../util/text.ts";
import { withRecords } from "../../workspace/open.ts";
import type { Fault } from "./check.ts";

/** Where the changes since a branch left `base` break the team's checks, whoever wrote them. */
export function checkBranch(store: Store, caller: Caller, base: string): Fault[] {
  const repo = store.here;
  if (!repo) throw new Problem("This is no git checkout, so it has no changes to check.");
  const commit = forkPoint(repo, base);
  const changes = commit ? changesSince(repo, commit) : undefined;
  if (!changes) throw gitRefusal(repo) ?? missingBase(repo, base);

  const rules = rulesAmong(
    projectIds(store).flatMap((project) =>
      withRecords(
        readOnlyRecords(store),
        caller,
        (workspace, session) => workspace.view(workspace.activeIn(session)).holding,
        { project },
      )
    ).filter(({ origin }) => origin !== "personal" && origin !== "branch"),
  );
  const files = changes.filter(({ path }) => !path.split("/").includes(STORE_FOLDER));
  const replaced = files.flatMap(({ removed }) => removed).join("\n");
  return files.flatMap(({ path, added, numbers }) => {
    const change = { path, text: added.join("\n"), replaced: () => replaced };
    return rules.flatMap((rule) => breachesOfChange(rule, change)).map(({ rule, act, line = 0 }): Fault => ({
      level: rule.check.strict ? "error" : "warning",
      file: path,
      line: numbers[line] ?? 1,
      message: `This ${act}, against ${rule.id}: ${excerpt(rule.text, 300)}`,
    }));
  });
}

function missingBase({ commonDir }: Repo, base: string): Problem {
  const branch = base.replace(/^(?:refs\/remotes\/)?origin\//, "");
  const isShallow = statOf(`${commonDir}/shallow`) !== undefined;
  const fetch = `git fetch ${isShallow ? "--unshallow " : ""}origin ${
    shellWord(`+${branch}:refs/remotes/origin/${branch}`)
  }`;
  return new Problem(
    `Git finds no commit that this ${isShallow ? "shallow clone" : "branch"} shares with "${excerpt(base)}".`,
    `Check the name, or fetch it: \`${fetch}\`, and give origin/${excerpt(branch)}.${
      isShallow ? " In GitHub Actions, check out with `fetch-depth: 0`." : ""
    }`,
  );
}
