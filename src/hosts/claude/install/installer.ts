import { explain } from "../../../util/problem.ts";
import type { Installer } from "../../install/installer.ts";
import { examine, isSetUp } from "./doctor.ts";
import { checkPlain, claudeProgram, userSettingsPath } from "./installation.ts";
import { planSetup, planUninstall } from "./setup.ts";

export const INSTALLER: Installer = {
  isPresent: () => claudeProgram() !== undefined,
  isSetUp,
  planSetup,
  planUninstall,
  nextStep: "Start Claude Code, or run /reload-plugins in it. /thread-mind:init starts a project in a repository.",
  warnings() {
    try {
      checkPlain(userSettingsPath());
      return [];
    } catch (error) {
      return [explain(error)];
    }
  },
  examine,
};
