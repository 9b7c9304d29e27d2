import { plural } from "../../../util/text.ts";
import { asWarnings } from "../../install/diagnoses.ts";
import { ALLOWED_TOOLS } from "../../install/grants.ts";
import { handlersAfterOurs } from "../../install/hook_entries.ts";
import type { Installer } from "../../install/installer.ts";
import { ownPath } from "../../install/places.ts";
import { notFound, onPath } from "../../install/programs.ts";
import { codexObstacles, examineCodex } from "./doctor.ts";
import { withApprovals } from "./entries.ts";
import { addCodexHooks, addCodexServer, codexFiles } from "./files.ts";

export const INSTALLER: Installer = {
  isPresent: () => onPath("codex") !== undefined,
  isSetUp: () => codexFiles().folder.isSetUp(),
  planSetup({ permissions }) {
    if (!onPath("codex")) throw notFound("Codex", "codex");
    const { folder, hooks, config } = codexFiles();
    // The server comes first: once the hooks are there, an entry with no record is taken for ours.
    return [
      ...folder.planChange(config, addCodexServer, {
        description: `Add the server to ${config.path}, set to run ${ownPath()}`,
      }),
      ...folder.planChange(hooks, addCodexHooks, { description: `Add the hooks to ${hooks.path}` }),
      ...permissions
        ? folder.planChange(config, withApprovals, {
          description: `Allow without asking, in ${config.path}: ${ALLOWED_TOOLS.join(", ")}`,
          question: "Allow the tools that read and save?",
        })
        : [],
    ];
  },
  planUninstall() {
    const { folder, hooks } = codexFiles();
    const steps = folder.planUninstall();
    const count = steps.length ? handlersAfterOurs(hooks.read()) : 0;
    if (!count) return steps;
    // Trust is the user's to give, so it isn't moved along.
    const description = `Move ${
      plural(count, "hook")
    } of your own up in ${hooks.path}. Codex trusts a hook by its place, so trust each again in /hooks, or it won't run`;
    return [...steps, { description, run() {} }];
  },
  nextStep: "Start Codex, and trust ThreadMind's hooks in /hooks: it skips any that are new or changed until you do.",
  warnings: () => asWarnings(codexObstacles(codexFiles())),
  examine: () => examineCodex(onPath("codex") ?? "codex"),
};
