// Puts `threadmind` in ~/.local/bin, or the folder given, with its own copies of the bundle and of Deno.
import { join, resolve } from "pathe";
import { chunks, DIST, launcher, shellQuote } from "./shared.ts";

if (Deno.build.os === "windows") {
  console.error("On Windows, run `deno task compile` and put the executable from release/ on PATH.");
  Deno.exit(1);
}
const home = Deno.env.get("HOME")!;
const bin = Deno.args[0] ? resolve(Deno.env.get("INIT_CWD") ?? ".", Deno.args[0]) : join(home, ".local/bin");
const dir = join(Deno.env.get("XDG_DATA_HOME") || join(home, ".local/share"), "threadmind");

/** A running server still has the old file, and never sees half of the new one. */
async function replace(path: string, create: (temporary: string) => Promise<void>): Promise<void> {
  const temporary = `${path}.${Deno.pid}.tmp`;
  await create(temporary);
  await Deno.rename(temporary, path);
}

for (const folder of [bin, dir]) await Deno.mkdir(folder, { recursive: true });
await replace(join(dir, "deno"), (to) => Deno.copyFile(Deno.execPath(), to));
// An earlier version's chunks stay, because a server that is running may yet load one. The entry point goes last.
for (const name of [...chunks(), "main.js"]) {
  await replace(join(dir, name), (to) => Deno.copyFile(join(DIST, name), to));
}
await replace(join(dir, "threadmind"), (to) => Deno.writeTextFile(to, launcher(join(dir, "deno")), { mode: 0o755 }));
await replace(join(bin, "threadmind"), (to) => Deno.symlink(join(dir, "threadmind"), to));

const isOnPath = Deno.env.get("PATH")?.split(":").some((entry) => resolve(entry) === bin);
console.log("%s", `Installed ${join(bin, "threadmind")}.${isOnPath ? "" : ` Add ${bin} to your PATH.`}`);
console.log("%s", `Next: ${isOnPath ? "threadmind" : shellQuote(join(bin, "threadmind"))} setup`);
