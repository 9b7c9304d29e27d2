// The stand-in's entry point: what Deno 1.41 lacks, and then the bundle.
import process from "node:process";

globalThis.process = process;
Object.defineProperty(Deno, "build", { value: { ...Deno.build, standalone: true } });
Object.defineProperty(Deno, "exitCode", { set: (code) => addEventListener("unload", () => Deno.exit(code)) });

// It has this class, but throws a plain error.
Object.defineProperty(Deno.errors.NotADirectory, Symbol.hasInstance, {
  value: (error) => /os error 20\b/.test(error?.message),
});

// It can only wait for a lock, so this first looks whether anyone holds it.
Deno.FsFile.prototype.tryLockSync = function (isExclusive) {
  if (Deno.readTextFileSync("/proc/locks").includes(`:${this.statSync().ino} `)) return false;
  this.lockSync(isExclusive);
  return true;
};

// Its synchronous commands take no input, so a shell supplies that. They take no time limit either.
Deno.Command = class extends Deno.Command {
  constructor(program, options = {}) {
    const input = options[Symbol("kInputOption")];
    const script = 'input=$1; shift; printf %s "$input" | "$@"';
    const args = input && ["-c", script, "sh", new TextDecoder().decode(input), program, ...options.args];
    super(input ? "/bin/sh" : program, input ? { ...options, args } : options);
  }
};

await import("../dist/main.js");
