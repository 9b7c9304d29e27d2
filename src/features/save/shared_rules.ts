import type { ViewItem } from "../../model/view.ts";
import { forgetRules } from "../../store/shared_rules.ts";
import { excerpt } from "../../util/text.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Makes other branches' rules no longer hold on this one, and says where they remain. */
export function stopSharing(workspace: Workspace, rules: readonly ViewItem[]): string {
  // The trunk's replacement of a rule is here only because that rule is listed.
  const listed = new Set(rules);
  for (const rule of listed) for (const older of rule.replaces ?? []) listed.add(older);
  forgetRules(workspace.records, workspace.threads, [...listed].map(({ document }) => document.identity));
  workspace.changed();
  const branches = [...new Set(rules.map(({ source }) => excerpt(source.name)))].join(", ");
  return `No longer held here. Branch ${branches} still has it, and its merge will bring it`;
}
