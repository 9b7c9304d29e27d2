// Puts `threadmind` in ~/.local/bin, or the folder given, with its own copies of the bundle and of Deno.
import { join, resolve } from "pathe";
import { dataDir, homeDir } from "../src/hosts/install/places.ts";
import { ProgramCopy } from "../src/hosts/install/program_copy.ts";
import { shellQuote } from "../src/util/launcher.ts";
import { DIST } from "./shared.ts";

if (Deno.build.os === "windows") {
  console.error("On Windows, run `deno task package` and install the tarball with npm.");
  Deno.exit(1);
}
const bin = Deno.args[0] ? resolve(Deno.env.get("INIT_CWD") ?? ".", Deno.args[0]) : join(homeDir(), ".local/bin");
const link = join(bin, "threadmind");

const copy = new ProgramCopy(DIST, join(dataDir(), "threadmind"));
copy.write();
await Deno.mkdir(bin, { recursive: true });
// A hook that starts meanwhile finds the old link or the new.
const temporary = `${link}.${Deno.pid}.tmp`;
await Deno.symlink(copy.launcher, temporary);
await Deno.rename(temporary, link);

const isOnPath = Deno.env.get("PATH")?.split(":").some((entry) => resolve(entry) === bin);
console.log("%s", `Installed ${link}.${isOnPath ? "" : ` Add ${bin} to your PATH.`}`);
console.log("%s", `Next: ${isOnPath ? "threadmind" : shellQuote(link)} setup`);
