import { baseCaller } from "../hosts/base_caller.ts";
import type { Host, ServerExtension } from "../hosts/host.ts";
import { Payload } from "../hosts/payload.ts";
import type { Caller } from "../session/caller.ts";
import { conform } from "../util/json.ts";
import { identify } from "../workspace/identify.ts";
import { ResultSchema, type Server } from "./sdk.ts";

/** What a server knows of its client. With a client that runs no hooks, the connection is the conversation. */
export class Connection {
  readonly #server: Server;
  readonly #session = `connection-${crypto.randomUUID()}`;

  #roots?: Promise<string[]>;

  constructor(server: Server, readonly host: Host, readonly extension: ServerExtension | undefined) {
    this.#server = server;
  }

  /** For a hook, whose payload names the conversation. */
  async base(): Promise<Caller> {
    this.#roots ??= this.#askForRoots();
    return { ...baseCaller(this.host, "server", await this.#roots), session: this.#session };
  }

  /** For anything else. */
  async caller(meta: Record<string, unknown> = {}): Promise<Caller> {
    const { pid, ...connection } = await this.base();
    const { call, subagent, attendance } = this.extension?.callOf(new Payload(meta)) ?? {};
    return identify({ ...connection, subagent, attendance: connection.attendance ?? attendance }, pid, call);
  }

  forgetRoots(): void {
    this.#roots = undefined;
  }

  async #askForRoots(): Promise<string[]> {
    if (!this.#server.getClientCapabilities()?.roots) return [];
    // Roots are only a further place to look, so a client that fails to give them is still served.
    // The SDK's own `listRoots` refuses them all if one is no file's address.
    const reply = await this.#server.request({ method: "roots/list" }, ResultSchema, { timeout: 2_000 }).catch(
      () => {},
    );
    const roots = conform(reply?.roots, [{ uri: "" }]);
    const { fileURLToPath } = await import("node:url");
    return roots.flatMap(({ uri }) => {
      try {
        return fileURLToPath(uri);
      } catch {
        // It is on another machine, or is no path.
        return [];
      }
    });
  }
}
