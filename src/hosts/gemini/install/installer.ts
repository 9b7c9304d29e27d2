import type { Installer } from "../../host.ts";

export const INSTALLER: Installer = {
  planSetup: () => [],
  planUninstall: () => [],
  nextStep: "",
  warnings: () => [],
  examine: () => Promise.resolve([]),
};
