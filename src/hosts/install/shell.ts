import { AGENT_PID } from "../agent_process.ts";

/** `posix` is what sh, bash, zsh and fish all read alike. */
export type Shell = "posix" | "powershell";

/** A command that runs the program. The arguments are plain words. */
export function commandLine(shell: Shell, program: string, args: string): string {
  if (/^[\w/:.+-]+$/.test(program)) return `${program} ${args}`;
  // To PowerShell a quoted path is only a string, unless `&` calls it.
  return `${shell === "powershell" ? "& " : ""}${quoted(shell, program)} ${args}`;
}

/**
 * A command that runs the program, and is silent if that is gone: an agent can take a shell's complaint for a refusal
 * of the prompt. `exec` leaves no shell in between, so that the program's parent is the agent.
 */
export function guardedCommandLine(shell: Shell, program: string, args: string): string {
  const path = quoted(shell, program);
  return shell === "posix"
    ? `[ -x ${path} ] || exit 0; exec ${path} ${args}`
    : `if (-not (Test-Path -LiteralPath ${path})) { exit 0 }; & ${path} ${args}`;
}

/** A guarded command that exits 0 however its program ends. The shell then stays, and says which process the agent is. */
export function neverFailing(shell: Shell, guarded: string): string {
  if (shell === "powershell") return `${guarded}; exit 0`;
  return `${guarded.replace("|| exit 0; exec ", () => `|| exit 0; ${AGENT_PID}=$PPID command `)} 2>/dev/null; exit 0`;
}

export function isGuarded(command: string): boolean {
  return /^\[ -x .+ \] \|\| exit 0; (?:\w+=\$PPID )?(?:exec|command) /s.test(command) ||
    /^if \(-not \(Test-Path -LiteralPath .+\)\) \{ exit 0 \}; & /s.test(command);
}

/** The quotes close after each `$`, because an agent may fill in `$NAME` before any shell sees the command. */
function quoted(shell: Shell, word: string): string {
  const parts = word.split(/(?<=\$)/);
  // Between single quotes, fish alone takes a backslash for an escape.
  if (shell === "posix") return parts.map((part) => `'${part.replace(/['\\]/g, "'\\$&'")}'`).join("");
  // PowerShell takes curly quotes for straight ones.
  const strings = parts.map((part) => `'${part.replace(/['\u2018-\u201b]/g, "$&$&")}'`);
  return strings.length > 1 ? `(${strings.join(" + ")})` : strings.join("");
}
