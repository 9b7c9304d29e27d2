import { basename } from "pathe";
import { changedByLatestCommits } from "../../git/history.ts";
import type { Checkout } from "../../store/locate.ts";

const CHANGELOG = /^(?:change-?log|changes|history|news|release[-_]?notes)(?:\.(?:md|markdown|txt|rst|adoc))?$/i;
const LOCK_FILE =
  /\.lock(?:b|file)?$|[-.]lock\.(?:json|ya?ml|hcl)$|^(?:go\.sum|npm-shrinkwrap\.json|Package\.resolved)$/;
const RECENT_COMMITS = 40;
/** Fewer say nothing of what is usual. */
const FEWEST_COMMITS = 10;

/** Leaves out the files that change with any work, and so say nothing of what an item is about. */
export function withoutCommonFiles({ here }: Checkout, edited: readonly string[]): string[] {
  const files = edited.filter((path) => !CHANGELOG.test(basename(path)) && !LOCK_FILE.test(basename(path)));
  const commits = here && files.length ? changedByLatestCommits(here, files, RECENT_COMMITS) : [];
  if (commits.length < FEWEST_COMMITS) return files;
  return files.filter((path) => commits.filter((changed) => changed.includes(path)).length <= commits.length / 2);
}
