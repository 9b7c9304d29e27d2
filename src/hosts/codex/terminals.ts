// Nothing that a hook gets says which terminal a conversation is in. Only Codex's own log does, by the connection that
// each request came over. It is read, never written, and only for that number.

import type { DatabaseSync } from "node:sqlite";
import type { Hosted } from "../../session/host_traits.ts";
import { entriesOf } from "../../util/files.ts";
import { delay } from "../../util/time.ts";
import { homeOf } from "./sessions.ts";

/** Codex writes its log every ten seconds. */
const PATIENCE_MS = 12_000;
const POLL_MS = 200;
const QUERY =
  "SELECT process_uuid, feedback_log_body FROM logs WHERE thread_id = ? AND feedback_log_body LIKE '%connection_id=%' " +
  "ORDER BY id DESC LIMIT 1";

export async function clearedAmong(candidates: readonly string[], fresh: Hosted): Promise<string | undefined> {
  for (let waited = 0; waited <= PATIENCE_MS; waited += POLL_MS) {
    const terminals = await terminalsOf([fresh.id, ...candidates], homeOf(fresh.transcript));
    if (!terminals) return candidates.length === 1 ? candidates[0] : undefined;
    const [own, ...theirs] = terminals;
    // The log is written in order, so once it has the new conversation, it has the others.
    if (own) return candidates[theirs.indexOf(own)];
    const isOneTerminal = theirs.length === 1 || theirs.every((terminal) => terminal && terminal === theirs[0]);
    if (isOneTerminal) return candidates[0];
    await delay(POLL_MS);
  }
  return undefined;
}

/** Undefined if there is no log that we can read, as another version of Codex may have it. */
async function terminalsOf(
  conversations: readonly string[],
  home: string | undefined,
): Promise<(string | undefined)[] | undefined> {
  const names = home ? entriesOf(home).map(({ name }) => name) : [];
  const name = names.filter((name) => /^logs_\d+\.sqlite$/.test(name)).sort().at(-1);
  if (!name) return undefined;
  let log: DatabaseSync | undefined;
  try {
    const sqlite = await import("node:sqlite");
    log = new sqlite.DatabaseSync(`${home}/${name}`, { readOnly: true });
    const query = log.prepare(QUERY);
    return conversations.map((id) => {
      const row = query.get(id);
      const connection = /connection_id=(\d+)/.exec(String(row?.feedback_log_body))?.[1];
      return connection && `${row?.process_uuid} ${connection}`;
    });
  } catch {
    return undefined;
  } finally {
    log?.close();
  }
}
