import { join } from "pathe";
import { homeFolder } from "../../store/user_folder.ts";
import { variable } from "../../util/environment.ts";
import { textOf } from "../../util/files.ts";

const MODEL_WINDOW = 1_048_576;

export const USUAL_COMPRESSION_POINT = MODEL_WINDOW / 2;

/** The size at which Gemini CLI compresses, by the project's settings or else the user's. */
export function compressionPoint(project = "."): number {
  const home = variable("GEMINI_CLI_HOME") ?? homeFolder() ?? "";
  for (const folder of [project, home]) {
    // A hook can't afford a parser for JSON with comments.
    const settings = (textOf(join(folder, ".gemini/settings.json")) ?? "").replace(/^\s*\/\/.*/gm, "");
    const share = Number(/"compressionThreshold"\s*:\s*([\d.]+)/.exec(settings)?.[1]);
    if (share > 0) return Math.round(Math.min(1, share) * MODEL_WINDOW);
  }
  return USUAL_COMPRESSION_POINT;
}
