import { breachesOfChange } from "../../checks/breaches.ts";
import { type Rule, rulesAmong } from "../../checks/rules.ts";
import { CodeSearch, Unanswered } from "../../git/code_search.ts";
import type { Repo } from "../../git/repo.ts";
import { describeCheck } from "../../model/check.ts";
import { hasId } from "../../model/naming.ts";
import { itemsOf } from "../../model/summary.ts";
import type { Caller } from "../../session/caller.ts";
import { excerpt, plural } from "../../util/text.ts";
import { inMemory } from "../../workspace/open.ts";
import type { CheckedRequest } from "./request.ts";

const PATIENCE_MS = 2_000;

/** What a check that has been saved will stop. Many matches in the repository say that it is too wide. */
export function checkRemark(caller: Caller, { check, cueFor, written }: CheckedRequest): string {
  if (!check) return "";
  if (!check.neverWrite) return describeCheck(check);
  const { repo, rule } = inMemory(caller, (workspace, session) => {
    const keys = itemsOf(written).map(({ key }) => key);
    const saved = workspace.view(workspace.activeIn(session)).items
      .filter(({ document }) => cueFor ? hasId(document, cueFor) : keys.includes(document.key));
    return { repo: workspace.store.here, rule: rulesAmong(saved)[0] };
  });
  // The lock has been released by now.
  return [describeCheck(check), repo && rule && matchesRemark(repo, rule)].filter(Boolean).join(" ");
}

function matchesRemark(repo: Repo, rule: Rule): string {
  const { neverWrite = [], except } = rule.check;
  const longestPieces = neverWrite.map((text) => text.split(/[\s*]+/).sort((a, b) => b.length - a.length)[0]!);
  try {
    const lines = new CodeSearch(repo, PATIENCE_MS).linesWith(longestPieces)
      .filter((line) => breachesOfChange({ ...rule, check: { neverWrite, except } }, line).length);
    const example = lines[0] ? `, as in ${excerpt(lines[0].path)}` : "";
    return `${plural(lines.length, "line")} in the repository ${
      lines.length === 1 ? "matches" : "match"
    } already${example}.`;
  } catch (error) {
    if (error instanceof Unanswered) return "";
    throw error;
  }
}
