import { isRecord, parseJson } from "../util/json.ts";
import { writeLine } from "../util/stdio.ts";
import { collectIfGrown } from "./garbage.ts";

const MAX_MESSAGE = 64 * 1024 * 1024;
const PARSE_ERROR = -32700;
const INVALID_REQUEST = -32600;
const CANCELLED = "notifications/cancelled";

/**
 * Messages on stdio, one to a line. The SDK's own transport ends the server on a message over 10 MB, which a hook can
 * carry, and loads Node's streams at start-up. This one refuses an oversized message and carries on.
 */
export class Stdio {
  readonly #unanswered = new Set<unknown>();
  #onAnswered?: () => void;

  send(message: object): void {
    writeLine(JSON.stringify(message));
    if (!("method" in message) && "id" in message) this.#unanswered.delete(message.id);
    if (!this.#unanswered.size) (this.#onAnswered ?? collectIfGrown)();
  }

  /** Settles when every request so far has had its reply. */
  answered(): Promise<void> {
    return new Promise((resolve) => this.#unanswered.size ? this.#onAnswered = resolve : resolve());
  }

  /** Delivers messages until the input closes. */
  async listen(onMessage: (json: unknown) => void): Promise<void> {
    const decoder = new TextDecoder();
    const buffer = new Uint8Array(64 * 1024);
    let line = "";
    let oversized: { head: string; tail: string } | undefined;
    // The rest of a long message is on its way, and handing each read of it to another thread would double its cost.
    const next = (): number | null | Promise<number | null> =>
      line.length >= buffer.length ? Deno.stdin.readSync(buffer) : Deno.stdin.read(buffer);
    for (let count; (count = await next()) !== null;) {
      for (const [i, part] of decoder.decode(buffer.subarray(0, count), { stream: true }).split("\n").entries()) {
        if (i > 0) {
          if (oversized) this.#refuse(oversized);
          else this.#deliver(line, onMessage);
          [line, oversized] = ["", undefined];
        }
        if (oversized) oversized.tail = (oversized.tail + part).slice(-200);
        else line += part;
        if (line.length > MAX_MESSAGE) {
          [oversized, line] = [{ head: line.slice(0, 200), tail: line.slice(-200) }, ""];
        }
      }
    }
    if (!oversized) this.#deliver(line, onMessage);
  }

  #deliver(line: string, onMessage: (json: unknown) => void): void {
    if (!line.trim()) return;
    const json = parseJson(line);
    if (json === undefined) return this.send(failure(null, PARSE_ERROR, "That is not JSON."));
    const { id, method, params, result, error } = isRecord(json) ? json : {} as Record<string, unknown>;
    // A cancelled request gets no reply, and one that is no request at all gets one with no id.
    if (method === CANCELLED && isRecord(params)) this.#unanswered.delete(params.requestId);
    else if (method ? id !== undefined : !result && !error) this.#unanswered.add(knownId(id));
    onMessage(json);
  }

  /** Clients put a request's id either before its parameters or after them. */
  #refuse({ head, tail }: { head: string; tail: string }): void {
    const id = /"id":\s*(\d+|"[^"\\]*")/.exec(`${head.split('"params"')[0]} ${tail.slice(tail.lastIndexOf('"id"'))}`);
    this.send(failure(id && parseJson(id[1]!), INVALID_REQUEST, "The request is over 64 MB."));
  }
}

export function failure(id: unknown, code: number, message: string): object {
  return { jsonrpc: "2.0", id: knownId(id), error: { code, message } };
}

function knownId(id: unknown): string | number | null {
  return typeof id === "string" || typeof id === "number" ? id : null;
}
