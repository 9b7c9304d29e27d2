import { join, resolve } from "pathe";
import { VERSION } from "../src/util/version.ts";

export const ROOT: string = resolve(import.meta.dirname!, "..");
export const DIST: string = join(ROOT, "dist");
/** Downloads that the tasks keep between runs. */
export const CACHE: string = join(ROOT, ".cache");
export const TARBALL: string = join(ROOT, `release/threadmind-${VERSION}.tgz`);

export const NPM: string = Deno.build.os === "windows" ? "npm.cmd" : "npm";

/** Runs a command on this terminal, and ends the script if it fails. */
export async function run(command: string, args: string[], options: Deno.CommandOptions = {}): Promise<void> {
  const { success, code } = await new Deno.Command(command, { args, cwd: ROOT, ...options }).spawn().status;
  if (!success) Deno.exit(code);
}

/** The bundle's files other than its entry point. */
export function chunks(): string[] {
  return [...Deno.readDirSync(DIST)].map(({ name }) => name).filter((name) =>
    name.endsWith(".js") && name !== "main.js"
  );
}

/** `deno compile` can't follow the bundle's lazy imports, so it is told of every chunk. */
export function includeChunks(): string[] {
  return chunks().flatMap((name) => ["--include", join(DIST, name)]);
}

/** The folder of an npm package, fetched on first use. */
export async function fetchPackage(name: string, version: string, prefix: string): Promise<string> {
  const folder = join(prefix, "node_modules", name);
  if (!await Deno.stat(join(folder, "package.json")).catch(() => undefined)) {
    await Deno.mkdir(prefix, { recursive: true });
    const flags = ["--prefix", prefix, "--no-save", "--no-audit", "--no-fund", "--ignore-scripts"];
    await run(NPM, ["install", ...flags, `${name}@${version}`]);
  }
  return folder;
}
