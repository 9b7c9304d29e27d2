// The build puts the result in this file's place, so only a run from source does this work.
import { join } from "pathe";

const STYLES = ["theme", "layout", "threads", "entries"];

/** The page's script, as plain JavaScript, and its style. */
export default function assets(): { script: string; style: string } {
  const here = import.meta.dirname!;
  const args = ["bundle", "--quiet", "--minify", "--platform=browser", join(here, "browser/main.ts")];
  const { success, stdout } = new Deno.Command(Deno.execPath(), { args, cwd: here, stderr: "inherit" }).outputSync();
  if (!success) throw new Error("The page's script can't be bundled.");
  const style = STYLES.map((name) => Deno.readTextFileSync(join(here, `style/${name}.css`))).join("");
  return { script: new TextDecoder().decode(stdout), style: style.replace(/\/\*.*?\*\//gs, "").replace(/\s+/g, " ") };
}
