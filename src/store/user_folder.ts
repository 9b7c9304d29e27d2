import { variable } from "../util/environment.ts";
import { pathFrom } from "../util/paths.ts";

/** Where the user's own settings are, for every repository. Undefined if there is no home folder. */
export function userFolder(): string | undefined {
  const own = variable("THREADMIND_HOME");
  const all = variable("XDG_CONFIG_HOME") ?? platformFolder();
  const folder = own ?? (all && `${all}/threadmind`);
  return folder && pathFrom(homeFolder() ?? "/", folder.replace(/^~[/\\]/, ""));
}

export function homeFolder(): string | undefined {
  return (Deno.build.os === "windows" && variable("USERPROFILE")) || variable("HOME");
}

function platformFolder(): string | undefined {
  const home = homeFolder();
  if (Deno.build.os === "windows") return variable("APPDATA") ?? (home && `${home}/AppData/Roaming`);
  return home && `${home}/${Deno.build.os === "darwin" ? "Library/Application Support" : ".config"}`;
}
