// Compiles the bundle into release/: for this platform, for the targets named, or with --all for every one.
import { createHash } from "node:crypto";
import { basename, join } from "pathe";
import { PERMISSIONS, V8_FLAGS } from "../src/util/launcher.ts";
import { DIST, includeChunks, ROOT } from "./shared.ts";

const TARGETS: Record<string, string> = {
  "x86_64-unknown-linux-gnu": "threadmind-linux-x64",
  "aarch64-unknown-linux-gnu": "threadmind-linux-arm64",
  "x86_64-apple-darwin": "threadmind-macos-x64",
  "aarch64-apple-darwin": "threadmind-macos-arm64",
  "x86_64-pc-windows-msvc": "threadmind-windows-x64.exe",
};

function fail(message: string, code = 1): never {
  console.error("%s", message);
  Deno.exit(code);
}

const wanted = Deno.args.includes("--all") ? Object.keys(TARGETS) : Deno.args.length ? Deno.args : [Deno.build.target];
for (const target of wanted) {
  if (!Object.hasOwn(TARGETS, target)) {
    fail(`${target} is no target. There are: ${Object.keys(TARGETS).join(", ")}.`, 2);
  }
  const output = join(ROOT, "release", TARGETS[target]!);
  const options = [
    "--no-config",
    "--no-lock",
    "--no-check",
    "--no-npm",
    "--no-prompt",
    ...PERMISSIONS,
    V8_FLAGS,
    ...includeChunks(),
  ];
  const args = ["compile", ...options, "--target", target, "--output", output, join(DIST, "main.js")];
  const { success, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: DIST, env: { NO_COLOR: "1" } })
    .output();
  const said = new TextDecoder().decode(stderr).trim();
  if (!success && /denort|download/i.test(said)) {
    fail(`${said}\n\nDeno's runtime for ${target} could not be downloaded. \`deno task install\` needs no download.`);
  }
  if (!success) fail(said);
  const checksum = createHash("sha256").update(await Deno.readFile(output)).digest("hex");
  await Deno.writeTextFile(`${output}.sha256`, `${checksum}  ${basename(output)}\n`);
  console.log("%s", output);
}
