import { join } from "pathe";
import { homeFolder } from "../../store/user_folder.ts";
import { statOf } from "../../util/files.ts";
import { canonical, pathFrom } from "../../util/paths.ts";
import { Problem } from "../../util/problem.ts";

export const EXE = Deno.build.os === "windows" ? ".exe" : "";

export function homeDir(): string {
  const home = homeFolder();
  if (!home) throw new Problem("There is no home folder.", "Set HOME.");
  return pathFrom(Deno.cwd(), home);
}

/** The compiled executable, or the launcher beside the bundle. */
export function ownPath(): string {
  const path = Deno.build.standalone ? Deno.execPath() : join(import.meta.dirname ?? "", "threadmind");
  if (!statOf(path)) throw new Problem("This is running from source.", "Use `deno task install`, and run that copy.");
  return canonical(path);
}
