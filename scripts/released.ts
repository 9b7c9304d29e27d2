import { join } from "pathe";
import { shellQuote } from "../src/util/launcher.ts";
import { CACHE, ROOT, run } from "./shared.ts";

/** The releases whose stores, plugin and hook settings must keep working: the first of format 1, and the latest. */
export const RELEASES = {
  first: "a96a3a58df8b6f5571e6e96ae5d4f642c966da2d",
  latest: "3ce103943a1eb7f3c3b7108068fb50e1847a1a04",
};

/** The folder of a release, built from git history on first use. Undefined where the history lacks it. */
export async function buildRelease(commit: string): Promise<string | undefined> {
  // The bundle's launcher is a shell script.
  if (Deno.build.os === "windows") return undefined;
  const folder = join(CACHE, `released-${commit.slice(0, 7)}`);
  if (await isBuilt(folder)) return folder;
  if (!await isInHistory(commit)) return undefined;

  // Built aside, so that an interrupted build is never taken for a whole one.
  await Deno.mkdir(CACHE, { recursive: true });
  const draft = await Deno.makeTempDir({ dir: CACHE, prefix: "released-draft-" });
  const archive = join(draft, "source.tar");
  await run("git", ["archive", `--output=${archive}`, commit]);
  await run("tar", ["-xf", archive], { cwd: draft });
  await Deno.remove(archive);
  await run(Deno.execPath(), ["task", "--quiet", "build"], { cwd: draft });
  await Deno.remove(folder, { recursive: true }).catch(ignoreNotFound);
  await Deno.rename(draft, folder);
  return folder;
}

/** A launcher names the Deno that built it, which may have gone since. */
async function isBuilt(folder: string): Promise<boolean> {
  const launcher = await Deno.readTextFile(join(folder, "dist/threadmind")).catch(ignoreNotFound);
  return launcher?.includes(shellQuote(Deno.execPath())) ?? false;
}

async function isInHistory(commit: string): Promise<boolean> {
  const probe = new Deno.Command("git", { args: ["cat-file", "-e", `${commit}^{commit}`], cwd: ROOT });
  return (await probe.output()).success;
}

function ignoreNotFound(error: unknown): undefined {
  if (!(error instanceof Deno.errors.NotFound)) throw error;
  return undefined;
}
