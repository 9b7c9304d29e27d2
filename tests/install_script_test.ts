import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { parse } from "yaml";
import { includes, ROOT, scenario } from "./support/sandbox.ts";

const OPTIONS = { home: "Zoë O'Neil (x)", ignore: Deno.build.os === "windows" };
const SCRIPT = `${ROOT}/scripts/install.sh`;
const PLATFORMS = {
  "Linux x86_64": "threadmind-linux-x64",
  "Linux aarch64": "threadmind-linux-arm64",
  "Darwin x86_64": "threadmind-macos-x64",
  "Darwin arm64": "threadmind-macos-arm64",
};

const checksumLine = (name, text) => `${createHash("sha256").update(text).digest("hex")}  ${name}\n`;

/** A release on loopback whose executables print their names, and a user who installs from it. */
function release(repo) {
  const files = Object.fromEntries(Object.values(PLATFORMS).map((name) => [name, `#!/bin/sh\necho ${name}\n`]));
  files.SHA256SUMS = Object.entries(files).map(([name, text]) => checksumLine(name, text)).join("");
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const { pathname } = new URL(url);
    const name = pathname.split("/").at(-1);
    if (!pathname.startsWith("/stored/")) return Response.redirect(new URL(`/stored/${name}`, url));
    return name in files ? new Response(files[name]) : new Response("Not found", { status: 404 });
  });
  repo.sandbox.cleanups.push(() => server.shutdown());
  const url = `http://127.0.0.1:${server.addr.port}`;
  const tools = repo.at("../tools");
  const install = ({ platform = "Linux x86_64", args = [], env = {}, script = Deno.readTextFileSync(SCRIPT) } = {}) => {
    const [os, cpu] = platform.split(" ");
    tools.write("uname", `#!/bin/sh\n[ "$1" = -s ] && echo ${os} || echo ${cpu}\n`, { mode: 0o755 });
    const user = repo.with({ PATH: `${tools.path}:/usr/bin:/bin`, THREADMIND_RELEASE_URL: url, ...env });
    return user.using("/bin/sh").pipe(script, "-s", "--", ...args);
  };
  return { files, url, tools, install, bin: repo.at(`${repo.sandbox.home}/.local/bin`) };
}

scenario("install.sh picks each platform's executable, and replaces the one that is there", async (repo) => {
  const { install, bin } = release(repo);
  for (const [platform, name] of Object.entries(PLATFORMS)) {
    const { code, out, err } = await install({ platform });
    assert.equal(code, 0, err);
    includes(out, `Add ${bin.path} to your PATH`);
    assert.deepEqual([bin.files(), bin.exec(bin.file("threadmind")).out], [["threadmind"], name]);
  }
  includes((await install({ args: ["my tools"] })).out, `as ${repo.file("my tools/threadmind")}.`);
}, OPTIONS);

scenario("install.sh installs nothing that is damaged, unlisted, missing or unable to run", async (repo) => {
  const { files, install, bin } = release(repo);
  const name = "threadmind-linux-x64";
  const refuses = async (message, options) => {
    const { code, err } = await install(options);
    includes(err, message);
    assert.deepEqual([code, bin.files(), bin.read("threadmind")], [1, ["threadmind"], "earlier"]);
  };
  bin.write("threadmind", "earlier");
  files[name] = "#!/bin/sh\ntouch ran; exit 1\n";
  await refuses("does not match its checksum");
  files.SHA256SUMS = "";
  await refuses("has no checksum");
  assert.ok(!repo.exists("ran"));
  files.SHA256SUMS = checksumLine(name, files[name]);
  await refuses("does not run here");
  delete files[name];
  await refuses("could not be downloaded");
  await refuses("use the npm package", { platform: "MINGW64_NT x86_64" });
  await refuses("no executable for riscv64", { platform: "Linux riscv64" });
  await refuses("Set THREADMIND_RELEASE_URL", { env: { THREADMIND_RELEASE_URL: "" } });
  await refuses("Usage", { args: ["--help"] });
}, OPTIONS);

const FALLBACKS = ["wget", "shasum"];
const hasFallbacks = !OPTIONS.ignore &&
  FALLBACKS.every((name) => new Deno.Command("sh", { args: ["-c", `test -x /usr/bin/${name}`] }).outputSync().success);

scenario("install.sh makes do with wget and shasum", async (repo) => {
  const { install, tools, bin } = release(repo);
  for (const name of [...FALLBACKS, "awk", "mkdir", "mktemp", "rm", "chmod", "mv"]) {
    Deno.symlinkSync(repo.exec("sh", "-c", `command -v ${name}`).out, tools.file(name));
  }
  includes((await install({ env: { PATH: `${tools.path}:${bin.path}` } })).out, "Next: threadmind setup");
}, { ...OPTIONS, ignore: !hasFallbacks });

scenario("the install.sh that the release workflow attaches knows its release's address", async (repo) => {
  const { install, url, bin } = release(repo);
  const { steps } = parse(Deno.readTextFileSync(`${ROOT}/.github/workflows/release.yml`)).jobs.package;
  repo.write("scripts/install.sh", Deno.readTextFileSync(SCRIPT));
  repo.at("release");
  const runner = repo.with({ GITHUB_SERVER_URL: url, GITHUB_REPOSITORY: "a/b", GITHUB_REF_NAME: "v1.0.0" });
  assert.equal(runner.exec("sh", "-c", steps.find(({ run }) => run?.includes("install.sh")).run).code, 0);
  await install({ script: repo.read("release/install.sh"), env: { THREADMIND_RELEASE_URL: "" } });
  assert.deepEqual(bin.files(), ["threadmind"]);
}, OPTIONS);
