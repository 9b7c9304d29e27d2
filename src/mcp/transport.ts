import { isRecord, parseJson } from "../util/json.ts";
import { writeLine } from "../util/stdio.ts";
import { collectIfGrown } from "./garbage.ts";
import { ErrorCode, type JSONRPCMessage, JSONRPCMessageSchema } from "./sdk.ts";

const MAX_MESSAGE = 64 * 1024 * 1024;
const CANCELLED = "notifications/cancelled";

/**
 * Messages on stdio, one to a line. The SDK's own transport ends the server on a message over 10 MB, which a hook can
 * carry, and loads Node's streams at start-up. This one refuses an oversized message and carries on.
 */
export class Stdio {
  onmessage?: (message: JSONRPCMessage) => void;
  /** Called once, before the first message is delivered. */
  onfirst?: (message: JSONRPCMessage) => void;
  readonly #unanswered = new Set<unknown>();
  #onAnswered?: () => void;

  start(): Promise<void> {
    return Promise.resolve();
  }

  close(): Promise<void> {
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    writeLine(JSON.stringify(message));
    if (!("method" in message)) this.#unanswered.delete(message.id);
    if (!this.#unanswered.size) (this.#onAnswered ?? collectIfGrown)();
    return Promise.resolve();
  }

  /** Settles when every request so far has had its reply. */
  answered(): Promise<void> {
    return new Promise((resolve) => this.#unanswered.size ? this.#onAnswered = resolve : resolve());
  }

  /** Delivers messages until the input closes. */
  async listen(): Promise<void> {
    const decoder = new TextDecoder();
    const buffer = new Uint8Array(64 * 1024);
    let line = "";
    let oversized: { head: string; tail: string } | undefined;
    for (let count; (count = await Deno.stdin.read(buffer)) !== null;) {
      for (const [i, part] of decoder.decode(buffer.subarray(0, count), { stream: true }).split("\n").entries()) {
        if (i > 0) {
          if (oversized) this.#refuse(oversized);
          else this.#deliver(line);
          [line, oversized] = ["", undefined];
        }
        if (oversized) oversized.tail = (oversized.tail + part).slice(-200);
        else line += part;
        if (line.length > MAX_MESSAGE) {
          [oversized, line] = [{ head: line.slice(0, 200), tail: line.slice(-200) }, ""];
        }
      }
    }
    if (!oversized) this.#deliver(line);
  }

  #deliver(line: string): void {
    if (!line.trim()) return;
    const json = parseJson(line);
    if (json === undefined) return this.#fail(null, ErrorCode.ParseError, "That is not JSON.");
    const { success, data: message } = JSONRPCMessageSchema.safeParse(json);
    if (!success) {
      // A reply is never replied to.
      if (isRecord(json) && !("method" in json) && ("result" in json || "error" in json)) return;
      return this.#fail(isRecord(json) ? json.id : null, ErrorCode.InvalidRequest, "That is no JSON-RPC request.");
    }
    if ("method" in message && "id" in message) this.#unanswered.add(message.id);
    // A cancelled request gets no reply.
    else if ("method" in message && message.method === CANCELLED) this.#unanswered.delete(message.params?.requestId);
    this.onfirst?.(message);
    this.onfirst = undefined;
    this.onmessage?.(message);
  }

  #fail(id: unknown, code: number, message: string): void {
    const known = typeof id === "string" || typeof id === "number" ? id : null;
    writeLine(JSON.stringify({ jsonrpc: "2.0", id: known, error: { code, message } }));
  }

  /** Clients put a request's id either before its parameters or after them. */
  #refuse({ head, tail }: { head: string; tail: string }): void {
    const id = /"id":\s*(\d+|"[^"\\]*")/.exec(`${head.split('"params"')[0]} ${tail.slice(tail.lastIndexOf('"id"'))}`);
    this.#fail(id && parseJson(id[1]!), ErrorCode.InvalidRequest, "The request is over 64 MB.");
  }
}
