import { LOADING, NO_PROJECT, SHORTCUTS, WHEN_TO_SAVE } from "../context/guidance.ts";
import { baseCaller } from "../hosts/base_caller.ts";
import type { Host } from "../hosts/host.ts";
import { isHookInput, Payload } from "../hosts/payload.ts";
import { hostNamed } from "../hosts/registry.ts";
import { agreedVersion, CAPABILITIES, listingsFor, SERVER_INFO } from "../mcp/listings.ts";
import { failure, Stdio } from "../mcp/transport.ts";
import { hasPersonalStore } from "../store/personal/folder.ts";
import { isRecord } from "../util/json.ts";
import { explain } from "../util/problem.ts";
import { excerpt } from "../util/text.ts";
import { delay } from "../util/time.ts";
import { storeOf } from "../workspace/access.ts";

/** How long calls in progress may take once the input has closed. */
const GRACE_MS = 700;
/** A client asks for its lists together, and then waits for its user. */
const IDLE_AFTER_LISTING_MS = 100;
const METHOD_NOT_FOUND = -32601;
/** The id under which the SDK is told of an `initialize` that has been answered. */
const REPLAYED = "threadmind-replayed";

/**
 * `threadmind mcp`: serves one client on stdio until its input closes, or returns if there is no such host. It answers
 * what a client asks at its start, and loads the SDK and the tools only for the rest.
 */
export async function serve(hostName = ""): Promise<void> {
  const host = hostNamed(hostName);
  if (!host) return;
  const stdio = new Stdio();
  let listings = listingsFor(host);
  const send = (message: object): void => {
    if (!("id" in message) || message.id !== REPLAYED) stdio.send(message);
  };

  let loading: Promise<(json: unknown) => void> | undefined;
  const waiting: unknown[] = [];
  const forward = async (): Promise<void> => {
    loading ??= import("../mcp/server.ts").then(({ connect }) => connect(hostName, send));
    const deliver = await loading;
    for (const message of waiting.splice(0)) deliver(message);
  };

  await stdio.listen((json) => {
    const { jsonrpc, id, method, params } = isRecord(json) ? json : {} as Record<string, unknown>;
    // An agent that drops a hook's arguments starts the server instead.
    if (!jsonrpc && isRecord(json) && isHookInput(json)) Deno.exit(0);
    const isRequest = jsonrpc === "2.0" && (typeof id === "string" || typeof id === "number");
    if (isRequest && Object.hasOwn(listings, String(method))) {
      send({ jsonrpc, id, result: listings[String(method)] });
      delay(IDLE_AFTER_LISTING_MS).then(forward);
    } else if (isRequest && method === "server/discover") {
      // Told this, a client of a later protocol goes back to `initialize` at once.
      send(failure(id, METHOD_NOT_FOUND, "Method not found"));
    } else if (isRequest && method === "initialize" && isRecord(params) && typeof params.protocolVersion === "string") {
      listings = listingsFor(host, new Payload(params).text("clientInfo.name"));
      send({ jsonrpc, id, result: greeting(host, params) });
      waiting.push({ jsonrpc, id: REPLAYED, method, params });
    } else {
      waiting.push(json);
      if (method !== "notifications/initialized") forward();
    }
  });
  await Promise.race([stdio.answered(), delay(GRACE_MS)]);
  Deno.exit(0);
}

function greeting(host: Host, params: Record<string, unknown>): object {
  const hasRoots = new Payload(params).value("capabilities.roots") !== undefined;
  return {
    protocolVersion: agreedVersion(String(params.protocolVersion)),
    capabilities: CAPABILITIES,
    serverInfo: SERVER_INFO,
    instructions: instructions(host, hasRoots),
  };
}

/** Roots can be asked for only later, so a client that has them and names no folder may well have a project. */
function instructions(host: Host, hasRoots: boolean): string {
  try {
    const mayHaveProject = hasRoots && !host.surroundings("server").launchedIn;
    const hasProject = mayHaveProject || storeOf(baseCaller(host, "server"));
    if (!hasProject) return hasPersonalStore() ? `${NO_PROJECT} ${LOADING}` : NO_PROJECT;
    return [WHEN_TO_SAVE, LOADING, SHORTCUTS].join("\n");
  } catch (error) {
    return `ThreadMind can't open its memory here. ${excerpt(explain(error), 600)}`;
  }
}
