import assert from "node:assert/strict";
import { dirname, join, resolve } from "pathe";
import { reusable } from "./reusable.ts";

export const ROOT = resolve(import.meta.dirname, "../..");
export const BIN = Deno.env.get("THREADMIND_BIN") ?? join(ROOT, "dist/threadmind");
const IS_WINDOWS = Deno.build.os === "windows";
const SYSTEM_PATH = IS_WINDOWS ? Deno.env.get("PATH") : "/usr/bin:/bin";

/** A test with a throwaway HOME, a cleared environment and a git repository, all removed afterwards. */
export function scenario(name, body, { ignore = false, ...options } = {}) {
  Deno.test({ name, ignore, sanitizeOps: false, sanitizeResources: false }, () => withSandbox(body, options));
}

/** Private records name their checkout, so a `reusable` result holds only at the same path. */
const freePaths = [];

export async function withSandbox(body, { home = "home" } = {}) {
  const dir = freePaths.pop() ?? resolve(Deno.realPathSync(Deno.makeTempDirSync({ prefix: "threadmind-" })));
  Deno.mkdirSync(dir, { recursive: true, mode: 0o700 });
  const sandbox = { dir, home: join(dir, home), cleanups: [] };
  Deno.mkdirSync(sandbox.home);
  Deno.writeTextFileSync(
    join(sandbox.home, ".gitconfig"),
    "[user]\nname = Dev One\nemail = dev@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n",
  );
  sandbox.env = {
    HOME: sandbox.home,
    PATH: `${dirname(BIN)}${IS_WINDOWS ? ";" : ":"}${SYSTEM_PATH}`,
    GIT_CONFIG_NOSYSTEM: "1",
    // Shared, so that each test doesn't start with a cold code cache.
    DENO_DIR: join(ROOT, ".cache/deno"),
    ...IS_WINDOWS && { USERPROFILE: sandbox.home, SystemRoot: Deno.env.get("SystemRoot") },
  };
  try {
    return await body(withFirstCommit(new Folder(sandbox, join(dir, "repo"))));
  } finally {
    for (const cleanup of sandbox.cleanups.reverse()) await cleanup();
    Deno.removeSync(dir, { recursive: true });
    freePaths.push(dir);
  }
}

const withFirstCommit = reusable((repo) => {
  repo.git("init", "-q");
  repo.write("README.md", "# App\n");
  repo.commit();
});

const initialised = reusable((repo, ...flags) => repo.tm("init", "App", ...flags));

const seeded = reusable((repo, ...flags) => {
  repo.tm("init", "App", ...flags);
  repo.tm("save", "## Decisions\n- Use SQLite\n## Constraints\n- Never log emails\n## State\n- Root state");
  repo.tm("create", "UI");
  repo.tm("save", "-s", "decisions", "Buttons are blue");
  repo.tm("create", "API", "--parent", "main");
  repo.tm("save", "-s", "decisions", "REST, not GraphQL");
  repo.commit();
});

/** A working directory, and everything that a user or a host does in one. */
export class Folder {
  constructor(sandbox, path, env = {}, bin = BIN) {
    Deno.mkdirSync(path, { recursive: true });
    Object.assign(this, { sandbox, path, bin, env: { ...sandbox.env, ...env } });
  }

  /** Another folder, by its path from this one. */
  at(path, env) {
    return new Folder(this.sandbox, resolve(this.path, path), env, this.bin);
  }

  with(env) {
    return new Folder(this.sandbox, this.path, { ...this.env, ...env }, this.bin);
  }

  /** The same folder, with another executable. PATH stays as it is. */
  using(bin) {
    return new Folder(this.sandbox, this.path, this.env, bin);
  }

  file(name) {
    return resolve(this.path, name);
  }

  read(name) {
    return Deno.readTextFileSync(this.file(name));
  }

  write(name, text, options) {
    Deno.mkdirSync(dirname(this.file(name)), { recursive: true });
    Deno.writeTextFileSync(this.file(name), text, options);
  }

  exists(name) {
    try {
      return Boolean(Deno.lstatSync(this.file(name)));
    } catch {
      return false;
    }
  }

  /** Every file below a folder, by its path from this one. */
  files(dir = ".") {
    if (!this.exists(dir)) return [];
    return [...Deno.readDirSync(this.file(dir))]
      .flatMap(({ name, isDirectory }) => isDirectory ? this.files(join(dir, name)) : [join(dir, name)]).sort();
  }

  command(program, args, options) {
    return new Deno.Command(program, { args, cwd: this.path, env: this.env, clearEnv: true, ...options });
  }

  exec(program, ...args) {
    return decoded(this.command(program, args, { stdin: "null" }).outputSync());
  }

  git(...args) {
    return succeeded(this.exec("git", ...args));
  }

  commit(message = "work") {
    this.git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", message);
  }

  /** Runs the executable, which must succeed, and returns its output. */
  tm(...args) {
    return succeeded(this.exec(this.bin, ...args));
  }

  /** Runs the executable, which must exit with this code, and returns what it said. */
  fails(code, ...args) {
    const result = this.exec(this.bin, ...args);
    assert.equal(result.code, code, result.out + result.err);
    return result.err || result.out;
  }

  async pipe(input, ...args) {
    const child = this.command(this.bin, args, { stdin: "piped", stdout: "piped", stderr: "piped" }).spawn();
    const output = child.output();
    // The executable may rightly stop reading before the end.
    await new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
    return decoded(await output);
  }

  /** Runs a command hook, as `{ out, context, notice }`. */
  async hook(event, payload = {}) {
    const input = JSON.stringify({ session_id: "session-1", cwd: this.path, ...payload });
    return hookOutput(succeeded(await this.pipe(input, "hook", event)));
  }

  async server(options) {
    // The SDK is slow to load, and half of the test files have no use for it.
    const { connect } = await import("./mcp.ts");
    return connect(this, this.bin, options);
  }

  /** Starts project `app`, and no more. */
  init(...flags) {
    return initialised(this, ...flags);
  }

  /** Starts project `app`, with a rule in main and two sibling threads, and commits it. `api` is left active. */
  seed(...flags) {
    return seeded(this, ...flags);
  }
}

export function hookOutput(out) {
  const json = out.startsWith("{") ? JSON.parse(out) : {};
  return { out, json, context: json.hookSpecificOutput?.additionalContext, notice: json.systemMessage };
}

function decoded({ code, stdout, stderr }) {
  return { code, out: new TextDecoder().decode(stdout).trimEnd(), err: new TextDecoder().decode(stderr).trimEnd() };
}

function succeeded({ code, out, err }) {
  assert.equal(code, 0, out + err);
  return out;
}

export function includes(text, ...parts) {
  for (const part of parts) {
    assert.ok(text?.includes(part), `expected ${JSON.stringify(part)} in:\n${text?.slice(-6000)}`);
  }
}

export function excludes(text, ...parts) {
  for (const part of parts) {
    assert.ok(!text.includes(part), `unexpected ${JSON.stringify(part)} in:\n${text.slice(-6000)}`);
  }
}

export function includesOnce(text, ...parts) {
  for (const part of parts) {
    const count = text.split(part).length - 1;
    assert.equal(count, 1, `expected ${JSON.stringify(part)} once, not ${count} times, in:\n${text.slice(-6000)}`);
  }
}

export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
