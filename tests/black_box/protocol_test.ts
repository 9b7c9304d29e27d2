import assert from "node:assert/strict";
import { excludes, includes, scenario } from "../support/sandbox.ts";

function request(id, method, params) {
  return JSON.stringify({ jsonrpc: "2.0", id, method, params });
}

function initialize(capabilities = {}) {
  return request(0, "initialize", {
    protocolVersion: "2025-06-18",
    capabilities,
    clientInfo: { name: "t", version: "1" },
  });
}

/** Sends these lines, closes the input, and gives the replies. */
async function exchange(folder, ...lines) {
  const { code, out, err } = await folder.pipe(lines.join("\n"), "mcp");
  assert.deepEqual([code, err], [0, ""]);
  return out.split("\n").map((line) => JSON.parse(line));
}

const FAULTS = {
  "bad JSON": ["{oops", null, -32700],
  "a request with no method": ['{"jsonrpc":"2.0","id":1}', 1, -32600],
  "another version of JSON-RPC": ['{"jsonrpc":"1.0","id":"a","method":"ping"}', "a", -32600],
  "a batch": ["[]", null, -32600],
  "an unknown method": [request(1, "nothing/here"), 1, -32601],
  "an unknown tool": [request(1, "tools/call", { name: "nothing" }), 1, -32602],
  "a call with no name": [request(1, "tools/call", {}), 1, -32602],
  "a read with no address": [request(1, "resources/read", {}), 1, -32602],
  "an unknown prompt": [request(1, "prompts/get", { name: "nothing" }), 1, -32602],
  "an unknown resource": [request(1, "resources/read", { uri: "threadmind://nothing" }), 1, -32002],
  "a thread that doesn't exist": [request(1, "resources/read", { uri: "threadmind://thread/nothing" }), 1, -32002],
};

scenario("each fault of a request gets the specification's code, and the server carries on", async (repo) => {
  repo.init();
  for (const [name, [line, id, code]] of Object.entries(FAULTS)) {
    const replies = await exchange(repo, initialize(), "", line, request(9, "ping"));
    assert.deepEqual(replies.filter(({ error }) => error).map(({ id, error }) => [id, error.code]), [[id, code]], name);
    assert.ok(replies.some(({ id, result }) => id === 9 && result), name);
  }
});

scenario("a save that was sent just before the input closed is made and answered", async (repo) => {
  const save = { name: "summary_update", arguments: { section: "decisions", content: "Last words" } };
  const replies = await exchange(repo.seed(), initialize(), request(1, "tools/call", save));
  includes(replies.at(-1).result.content[0].text, "Saved to api");
  includes(repo.tm("context"), "Last words");
});

scenario("a client that gives its project only by roots isn't told that there is none", async (repo) => {
  const elsewhere = repo.at("../elsewhere");
  includes((await exchange(elsewhere, initialize()))[0].result.instructions, "no project");
  excludes((await exchange(elsewhere, initialize({ roots: {} })))[0].result.instructions, "no project");
});

scenario("a tool that can take something away says that it is destructive", async (repo) => {
  const [, { result }] = await exchange(repo, initialize(), request(1, "tools/list"));
  const destructive = result.tools.filter(({ annotations }) => annotations.destructiveHint).map(({ name }) => name);
  assert.deepEqual(destructive.sort(), ["summary_update", "thread_delete", "threadmind_init"]);
});

scenario("a repository in shared memory works", (repo) => {
  const dir = Deno.makeTempDirSync({ dir: "/dev/shm" });
  repo.sandbox.cleanups.push(() => Deno.removeSync(dir, { recursive: true }));
  const shared = repo.at(dir);
  shared.git("init", "-q");
  includes(shared.seed().tm("context"), "Never log emails");
}, { ignore: Deno.build.os !== "linux" });
