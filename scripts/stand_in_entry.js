// The stand-in's entry point: what Deno 1.41 lacks, and then the bundle.
Object.defineProperty(Deno, "build", { value: { ...Deno.build, standalone: true } });
Object.defineProperty(Deno, "exitCode", { set: (code) => addEventListener("unload", () => Deno.exit(code)) });

// It can only wait for a lock, so this first looks whether anyone holds it.
Deno.FsFile.prototype.tryLockSync = function (isExclusive) {
  if (Deno.readTextFileSync("/proc/locks").includes(`:${this.statSync().ino} `)) return false;
  this.lockSync(isExclusive);
  return true;
};

// Only named, by secretlint's profiler, which is turned off.
globalThis.PerformanceObserver ??= class {};

// It has no signal 0.
const { kill } = Deno;
Deno.kill = (pid, signal) => signal === 0 ? void Deno.statSync(`/proc/${pid}`) : kill(pid, signal);

await import("../dist/main.js");
