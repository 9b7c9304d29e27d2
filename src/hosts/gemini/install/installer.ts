import { asWarnings } from "../../install/diagnoses.ts";
import { ALLOWED_TOOLS } from "../../install/grants.ts";
import type { Installer } from "../../install/installer.ts";
import { ownPath } from "../../install/places.ts";
import { notFound, onPath } from "../../install/programs.ts";
import { readSettingsText } from "../../install/settings.ts";
import { examineGemini, geminiObstacles } from "./doctor.ts";
import { POLICY } from "./entries.ts";
import { addGeminiHooks, addGeminiServer, geminiFiles } from "./files.ts";

export const INSTALLER: Installer = {
  isPresent: () => onPath("gemini") !== undefined,
  isSetUp: () => geminiFiles().folder.isSetUp(),
  planSetup({ permissions }) {
    if (!onPath("gemini")) throw notFound("Gemini CLI", "gemini");
    const { folder, settings, policy } = geminiFiles();
    const steps = folder.planChange(settings, (now) => addGeminiServer(addGeminiHooks(now)), {
      description: `Add the hooks and the server to ${settings.path}, set to run ${ownPath()}`,
    });
    if (!permissions || readSettingsText(policy.path) === POLICY) return steps;
    return [...steps, {
      description: `Allow without asking, in ${policy.path}: ${ALLOWED_TOOLS.join(", ")}`,
      question: "Allow the tools that read and save?",
      run: () => folder.write(policy, () => POLICY),
    }];
  },
  planUninstall: () => geminiFiles().folder.planUninstall(),
  nextStep: "Start Gemini CLI in a folder that you have told it to trust.",
  warnings: () => asWarnings(geminiObstacles(geminiFiles().settings)),
  examine: () => examineGemini(onPath("gemini") ?? "gemini"),
};
