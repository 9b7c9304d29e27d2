import { statOf } from "../util/files.ts";
import { explain } from "../util/problem.ts";
import { excerpt } from "../util/text.ts";
import { appendLocal, localPath, readLocal, writeLocal } from "./local.ts";
import type { PrivateFolder } from "./locate.ts";

const LOG = "failures.log";
const MAX_BYTES = 64 * 1024;

/** Notes a failure that must not interrupt a conversation. If even that fails, only stderr is left. */
export function logFailure(store: PrivateFolder | undefined, during: string, error: unknown): void {
  const line = `${new Date().toISOString()} ${during}: ${excerpt(explain(error), 400)}`;
  try {
    if (!store) return console.error(`threadmind: ${line}`);
    if ((statOf(localPath(store, LOG))?.size ?? 0) > MAX_BYTES) {
      writeLocal(store, LOG, `${loggedFailures(store).slice(-20).join("\n")}\n`);
    }
    appendLocal(store, LOG, `${line}\n`);
  } catch {
    console.error(`threadmind: ${line}`);
  }
}

/** Oldest first, each beginning with its time. */
export function loggedFailures(store: PrivateFolder): string[] {
  return (readLocal(store, LOG) ?? "").split("\n").filter(Boolean);
}
