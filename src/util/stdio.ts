import { isRecord, parseJson } from "./json.ts";
import { Problem } from "./problem.ts";
import { delay, nextTurn } from "./time.ts";

const MAX_BYTES = 64 * 1024 * 1024;
const SMALL = 1024 * 1024;
const PATIENCE_MS = 2_000;

/** A hook's JSON. Undefined if it was given none. */
export type Input = Promise<Record<string, unknown> | undefined>;

/** The JSON object on stdin, returned as soon as it is whole: the host doesn't always close the pipe. */
export async function readPayload(): Input {
  const decoder = new TextDecoder();
  const buffer = new Uint8Array(64 * 1024);
  let text = "";
  let bytes = 0;
  for (let count; (count = await readSome(buffer)) !== null;) {
    if ((bytes += count) > MAX_BYTES) throw new Problem("The input is over 64 MB.");
    const part = decoder.decode(buffer.subarray(0, count), { stream: true });
    text += part;
    // Trying a large text at every brace would take quadratic time; a payload's own line ending is rarer.
    const value = (bytes < SMALL ? /\}\s*$/ : /\}\r?\n$/).test(part.slice(-16)) ? parseJson(text) : undefined;
    if (isRecord(value)) return value;
  }
  const value = parseJson(text);
  if (isRecord(value)) return value;
  if (text.trim()) throw new Problem("The input is not a JSON object.");
  return undefined;
}

/** Null at the end of the input, or when the sender has gone quiet. */
async function readSome(buffer: Uint8Array): Promise<number | null> {
  const reading = Deno.stdin.read(buffer);
  // The input is nearly always there already, and a process's first timer takes a millisecond to set.
  const count = await Promise.race([reading, nextTurn()]);
  return count === undefined ? Promise.race([reading, delay(PATIENCE_MS)]) : count;
}

/** Writes a line to stdout, all of it before returning. */
export function writeLine(text: string): void {
  const bytes = new TextEncoder().encode(`${text}\n`);
  for (let sent = 0; sent < bytes.length;) sent += Deno.stdout.writeSync(bytes.subarray(sent));
}
