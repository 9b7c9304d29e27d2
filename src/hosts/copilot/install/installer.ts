import { asWarnings } from "../../install/diagnoses.ts";
import { ALLOWED_TOOLS } from "../../install/grants.ts";
import type { Installer } from "../../install/installer.ts";
import { ownPath } from "../../install/places.ts";
import { notFound, onPath } from "../../install/programs.ts";
import { copilotObstacles, examineCopilot } from "./doctor.ts";
import { hooksFile, permissionsFile } from "./entries.ts";
import { addCopilotServer, copilotFiles } from "./files.ts";

export const INSTALLER: Installer = {
  isPresent: () => onPath("copilot") !== undefined,
  isSetUp: () => copilotFiles().folder.isSetUp(),
  planSetup(options) {
    if (!onPath("copilot")) throw notFound("Copilot CLI", "copilot");
    const { folder, hooks, permissions, servers } = copilotFiles();
    const steps = [
      ...folder.planFile(hooks, hooksFile(ownPath()), {
        description: `Write the hooks to ${hooks.path}, set to run ${ownPath()}`,
      }),
      ...folder.planChange(servers, addCopilotServer, { description: `Add the server to ${servers.path}` }),
    ];
    if (!options.permissions) return steps;
    return [
      ...steps,
      ...folder.planFile(permissions, permissionsFile(), {
        description: `Allow without asking, in ${permissions.path}: ${ALLOWED_TOOLS.join(", ")}`,
        question: "Allow the tools that read and save?",
      }),
    ];
  },
  planUninstall: () => copilotFiles().folder.planUninstall(),
  nextStep: "Start Copilot CLI.",
  warnings: () => asWarnings(copilotObstacles()),
  examine: () => examineCopilot(onPath("copilot") ?? "copilot"),
};
