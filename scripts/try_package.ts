// Installs the npm package outside the checkout in each way that users do, then runs its tests on those installations.
// The installing needs the registry, which the tests can't reach.
import { join } from "pathe";
import { NPM, run, TARBALL } from "./shared.ts";

const dir = await Deno.realPath(await Deno.makeTempDir({ prefix: "threadmind-installed-" }));
addEventListener("unload", () => Deno.removeSync(dir, { recursive: true }));

async function npm(folder: string, command: string, ...args: string[]): Promise<void> {
  const cwd = join(dir, folder);
  await Deno.mkdir(cwd);
  await Deno.writeTextFile(join(cwd, "package.json"), "{}");
  const flags = ["--cache", join(dir, "cache"), "--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error"];
  await run(NPM, [command, ...flags, ...args], { cwd, stdout: "null" });
}

await npm("global prefix", "install", "--global", "--prefix", ".", "--ignore-scripts", TARBALL);
await Promise.all([
  npm("project", "install", "--save-dev", TARBALL),
  npm("linked", "install", "--install-strategy=linked", TARBALL),
  npm("no optional", "install", "--omit=optional", TARBALL),
  npm("npx", "exec", "--yes", "--package", TARBALL, "--", "threadmind", "--version"),
]);
await run(Deno.execPath(), ["run", "-A", "scripts/test.ts", "tests/agents/package_test.ts", ...Deno.args], {
  env: { INSTALLED_PACKAGES: dir },
});
