import { parseJson } from "../util/json.ts";
import { writeLine } from "../util/stdio.ts";
import { ErrorCode, type JSONRPCMessage, JSONRPCMessageSchema } from "./sdk.ts";

const MAX_MESSAGE = 64 * 1024 * 1024;

/**
 * Messages on stdio, one to a line. The SDK's own transport ends the server on a message over 10 MB, which a hook can
 * carry, and loads Node's streams at start-up. This one refuses an oversized message and carries on.
 */
export class Stdio {
  onmessage?: (message: JSONRPCMessage) => void;

  start(): Promise<void> {
    return Promise.resolve();
  }

  close(): Promise<void> {
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    writeLine(JSON.stringify(message));
    return Promise.resolve();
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
  }

  #deliver(line: string): void {
    const parsed = JSONRPCMessageSchema.safeParse(parseJson(line));
    if (parsed.success) this.onmessage?.(parsed.data);
  }

  /** Clients put a request's id either before its parameters or after them. */
  #refuse({ head, tail }: { head: string; tail: string }): void {
    const id = /"id":\s*(\d+|"[^"\\]*")/.exec(`${head.split('"params"')[0]} ${tail.slice(tail.lastIndexOf('"id"'))}`);
    const error = { code: ErrorCode.InvalidRequest, message: "The request is over 64 MB." };
    if (id) this.send({ jsonrpc: "2.0", id: JSON.parse(id[1]!), error });
  }
}
