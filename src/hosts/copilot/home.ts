import { homeFolder } from "../../store/user_folder.ts";
import { variable } from "../../util/environment.ts";

export function copilotHome(): string {
  return variable("COPILOT_HOME") ?? `${homeFolder()}/.copilot`;
}
