import { homeFolder } from "../../store/user_folder.ts";
import { canonical, pathFrom } from "../../util/paths.ts";
import { Problem } from "../../util/problem.ts";
import { ownExecutable } from "../../util/process.ts";

export const EXE = Deno.build.os === "windows" ? ".exe" : "";

export function homeDir(): string {
  const home = homeFolder();
  if (!home) throw new Problem("There is no home folder.", "Set HOME.");
  return pathFrom(Deno.cwd(), home);
}

export function ownPath(): string {
  const path = ownExecutable();
  if (!path) throw new Problem("This is running from source.", "Use `deno task install`, and run that copy.");
  return canonical(path);
}
