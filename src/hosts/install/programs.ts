import { basename, join } from "pathe";
import { variable } from "../../util/environment.ts";
import { ifPresent } from "../../util/files.ts";
import { Problem } from "../../util/problem.ts";
import { excerpt } from "../../util/text.ts";

const PATIENCE_SECONDS = 20;

/** Where PATH has a program. On Windows, npm installs one as a `.cmd` file. */
export function onPath(name: string): string | undefined {
  const isWindows = Deno.build.os === "windows";
  const dirs = (variable("PATH") ?? "").split(isWindows ? ";" : ":").filter(Boolean);
  const names = isWindows ? [`${name}.exe`, `${name}.cmd`] : [name];
  return dirs.flatMap((dir) => names.map((file) => join(dir, file))).find(isProgram);
}

export function isProgram(path: string): boolean {
  try {
    const { isFile, mode } = Deno.statSync(path);
    return isFile && (Deno.build.os === "windows" || Boolean(mode! & 0o111));
  } catch {
    // As a shell does, pass over a folder of PATH that can't be read.
    return false;
  }
}

export function notFound(title: string, program: string): Problem {
  return new Problem(`${title} was not found.`, `Install it, or put \`${program}\` on PATH.`);
}

/** A program's output, or undefined if there is no such program. One that hangs is ended. */
export async function outputOf(
  program: string,
  args: string[],
  cwd?: string,
): Promise<{ success: boolean; text: string } | undefined> {
  const command = new Deno.Command(program, { args, cwd, stdin: "null", stdout: "piped", stderr: "piped" });
  const child = ifPresent(() => command.spawn());
  if (!child) return undefined;
  // Ending it is not enough: a process that it started can hold the pipes open.
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_SECONDS * 1000);
  const read = (stream: typeof child.stdout): Promise<string> =>
    new Response(stream.pipeThrough(new TransformStream(), { signal: giveUp.signal })).text();
  giveUp.signal.addEventListener("abort", () => end(child));
  const [out, err, { success }] = await Promise.all([
    read(child.stdout).catch(() => ""),
    read(child.stderr).catch(() => ""),
    child.status,
  ]);
  clearTimeout(timer);
  if (giveUp.signal.aborted) {
    throw new Problem(
      `\`${[basename(program), ...args.slice(0, 2)].join(" ")}\` did not finish in ${PATIENCE_SECONDS} seconds.`,
      `See that \`${basename(program)}\` works in a terminal, then run this again: it carries on where it stopped.`,
    );
  }
  return { success, text: success ? out.trim() : `${out.trim()} ${err.trim()}` };
}

function end(child: Deno.ChildProcess): void {
  try {
    child.kill("SIGKILL");
  } catch (error) {
    // It has exited already.
    if (!(error instanceof TypeError)) throw error;
  }
}

export async function versionOf(program: string): Promise<string> {
  const output = await outputOf(program, ["--version"]);
  const version = output?.success && /\d+\.\d+\.\d+/.exec(output.text)?.[0];
  if (version) return version;
  throw new Problem(
    `\`${basename(program)} --version\` gave no version: ${excerpt(output?.text.trim() || "nothing")}`,
    "Install it again.",
  );
}
