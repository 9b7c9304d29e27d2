const OPENERS: Partial<Record<typeof Deno.build.os, [string, ...string[]]>> = {
  darwin: ["open"],
  // Unlike `start`, it needs no shell, which would read the path as a command line.
  windows: ["rundll32", "url.dll,FileProtocolHandler"],
};

/** An opener that finds no browser fails at once, and one that starts a browser may run as long as that does. */
const PATIENCE_MS = 1_500;

/** Whether the platform's opener took the file. */
export async function openInBrowser(path: string): Promise<boolean> {
  const [program, ...args] = OPENERS[Deno.build.os] ?? ["xdg-open"];
  try {
    const child = new Deno.Command(program, { args: [...args, path], stdin: "null", stdout: "null", stderr: "null" })
      .spawn();
    const { promise: isStillRunning, resolve } = Promise.withResolvers<boolean>();
    const timer = setTimeout(() => resolve(true), PATIENCE_MS);
    const isOpened = await Promise.race([child.status.then(({ success }) => success), isStillRunning]);
    clearTimeout(timer);
    child.unref();
    return isOpened;
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.PermissionDenied) return false;
    throw error;
  }
}
