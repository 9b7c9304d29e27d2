// The stand-in's entry point: what Deno 1.41 lacks, and then the bundle.
import process from "node:process";

globalThis.process = process;
Object.defineProperty(Deno, "build", { value: { ...Deno.build, standalone: true } });
Object.defineProperty(Deno, "exitCode", { set: (code) => addEventListener("unload", () => Deno.exit(code)) });

// It has this class, but throws a plain error.
Object.defineProperty(Deno.errors.NotADirectory, Symbol.hasInstance, {
  value: (error) => /os error 20\b/.test(error?.message),
});

// It can only wait for a lock, so this asks the C library, for the descriptor that has the file open.
const libc = Deno.dlopen("libc.so.6", { flock: { parameters: ["i32", "i32"], result: "i32" } });
const EXCLUSIVE_WITHOUT_WAITING = 2 | 4;
Deno.FsFile.prototype.tryLockSync = function () {
  const { dev, ino } = this.statSync();
  const isThisFile = ({ name }) => {
    try {
      const other = Deno.statSync(`/proc/self/fd/${name}`);
      return other.dev === dev && other.ino === ino;
    } catch {
      // The listing's own descriptor is closed by now.
      return false;
    }
  };
  const { name } = [...Deno.readDirSync("/proc/self/fd")].find(isThisFile);
  return libc.symbols.flock(Number(name), EXCLUSIVE_WITHOUT_WAITING) === 0;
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
