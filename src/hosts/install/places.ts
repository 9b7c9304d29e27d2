import { join } from "pathe";
import { homeFolder } from "../../store/user_folder.ts";
import { variable } from "../../util/environment.ts";
import { launcherName } from "../../util/launcher.ts";
import { canonical, pathFrom } from "../../util/paths.ts";
import { Problem } from "../../util/problem.ts";
import { ownExecutable, packagedBundle } from "../../util/process.ts";

export const EXE = Deno.build.os === "windows" ? ".exe" : "";

export function homeDir(): string {
  const home = homeFolder();
  if (!home) throw new Problem("There is no home folder.", "Set HOME.");
  return pathFrom(Deno.cwd(), home);
}

export function cmdExe(): string {
  return variable("ComSpec") ?? "C:\\Windows\\System32\\cmd.exe";
}

/** Where programs keep their files for this user. */
export function dataDir(): string {
  const named = variable(Deno.build.os === "windows" ? "LOCALAPPDATA" : "XDG_DATA_HOME");
  return canonical(pathFrom(homeDir(), named ?? ".local/share"));
}

export function packageCopyDir(): string {
  return join(dataDir(), "threadmind-package");
}

/** The program that the agents are set to run. */
export function ownPath(): string {
  const path = packagedBundle() ? join(packageCopyDir(), launcherName(Deno.build.os)) : ownExecutable();
  if (!path) throw new Problem("This is running from source.", "Use `deno task install`, and run that copy.");
  return canonical(path);
}
