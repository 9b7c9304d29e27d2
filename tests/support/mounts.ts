import { scenario } from "./sandbox.ts";

const CAN_MOUNT = Deno.build.os === "linux" &&
  new Deno.Command("sh", { args: ["-c", "unshare -rm mount -t tmpfs none /tmp"] }).outputSync().success;

/** A test that calls `withMounts`. It is skipped where the system doesn't allow that. */
export function mountScenario(name, body) {
  scenario(CAN_MOUNT ? name : `${name} (skipped: no mount namespace is available)`, body, { ignore: !CAN_MOUNT });
}

/** Runs a script with mounts of its own and the executable as `$TM`, and returns all that it printed. */
export function withMounts(folder, script) {
  return folder.with({ TM: folder.bin }).exec("unshare", "-rm", "sh", "-c", `exec 2>&1; ${script}`).out;
}
