// What the release wrote opens whole, and what it offered is still there. These tests look for facts, not for wording.
import assert from "node:assert/strict";
import { eachReleaseScenario, released } from "../support/released.ts";
import { reusable } from "../support/reusable.ts";
import { excludes, includes } from "../support/sandbox.ts";
import { Talk } from "../support/transcript.ts";

const DEAD_HOST = { CLAUDE_PID: "4190000" };
const MODES = { solo: [], team: ["--team"] };

const notesOf = (repo) => repo.files(".threadmind/notes").filter((file) => file.endsWith(".md"));

function mergedFromBranch(repo, branch, work) {
  repo.git("switch", "-qc", branch);
  work();
  repo.commit();
  repo.git("switch", "-q", "main");
  repo.git("merge", "-q", branch);
}

/** Writes a store with every kind of thread and note, and leaves `api` active. */
const writeStore = reusable((old, flags) => {
  old.tm("init", "App", "--system-context", "A shop for otters.", ...flags);
  old.tm("save", "## Decisions\n- Use SQLite\n- Host on a laptop\n## Constraints\n- Never log emails");
  old.tm("create", "Auth");
  old.tm("save", "-s", "decisions", "Sessions live in cookies");
  old.tm("merge");
  old.tm("create", "Spike", "--parent", "main");
  old.tm("save", "-s", "state", "Benchmarked three parsers");
  old.tm("done");
  old.tm("create", "API", "--parent", "main");
  const summary = "## Decisions\n- REST, not GraphQL\n## State\n- Half the routes exist\n" +
    "## Open questions\n- Who pays for refunds?\n## Next steps\n- Add the pager\n## Glossary\nA holt is a tenant.";
  old.tm("save", "--path", "README.md", summary);
  old.tm("create", "Cache");
  old.tm("abandon", "Redis needs a second server");
  old.commit();

  mergedFromBranch(old, "first", () => {
    old.tm("save", "-t", "main", "-s", "decisions", "--", "- Prices are in cents\n- Ship by pigeon");
  });
  const folded = notesOf(old).map((file) => ({ file, text: old.read(file) }));
  old.tm("tidy", "--yes");
  assert.deepEqual(notesOf(old), []);
  old.tm("save", "-t", "main", "--remove", "pigeon");
  old.tm("tidy", "--yes");
  // A squash of stacked branches can bring back a note that was folded, and with it a retracted item.
  const { file, text } = folded.findLast((note) => note.text.includes("pigeon"));
  old.write(file, text);
  old.commit();

  mergedFromBranch(old, "second", () => {
    old.tm("save", "-t", "main", "--remove", "laptop");
    old.with({ THREADMIND_AUTHOR: "bo" }).tm("save", "-t", "main", "-s", "constraints", "Deploy only on weekdays");
  });
  assert.equal(notesOf(old).length, 3);
  old.tm("switch", "api");
});

function hasWholeMemory(context) {
  includes(context, "A shop for otters.", "Use SQLite", "Never log emails", "Sessions live in cookies");
  includes(context, "Prices are in cents", "Deploy only on weekdays", "Redis needs a second server");
  includes(context, "REST, not GraphQL", "Half the routes exist", "Who pays for refunds?", "Add the pager");
  includes(context, "A holt is a tenant.");
  excludes(context, "pigeon", "laptop", "Benchmarked");
}

/** Asserts that `actual` has all that `expected` has. It may have more keys. */
function hasAllOf(actual, expected, path) {
  if (expected === null || typeof expected !== "object") return assert.equal(actual, expected, path);
  if (Array.isArray(expected)) assert.equal(actual?.length, expected.length, path);
  for (const [key, value] of Object.entries(expected)) hasAllOf(actual?.[key], value, `${path}.${key}`);
}

for (const [mode, flags] of Object.entries(MODES)) {
  eachReleaseScenario(`a ${mode} store from the release opens whole, and reading it changes nothing`, async (repo) => {
    const old = released(repo);
    writeStore(old, flags);
    const tree = JSON.parse(old.tm("tree", "--json"));

    hasWholeMemory(repo.tm("context"));
    hasWholeMemory((await new Talk(repo).start()).context);
    hasWholeMemory(await (await repo.server()).call("context_get"));
    includes(repo.tm("context", "spike"), "Benchmarked three parsers");
    hasAllOf(JSON.parse(repo.tm("tree", "--json")), tree, "tree");
    repo.tm("check");
    assert.equal(repo.git("status", "--porcelain"), "");

    assert.doesNotMatch(repo.tm("context"), /stale/i);
    repo.write("README.md", "Changed since the summary");
    repo.commit();
    assert.match(repo.tm("context"), /stale.*README\.md/i);
  });

  eachReleaseScenario(
    `a ${mode} store from the release takes saves and a tidy, and the release still reads it`,
    (repo) => {
      const old = released(repo);
      writeStore(old, flags);
      repo.tm("save", "-s", "decisions", "Paginate by cursor");
      repo.tm("save", "-t", "main", "-s", "constraints", "Keep receipts for a year");
      repo.commit();
      repo.tm("tidy", "--yes");
      assert.deepEqual(notesOf(repo), []);
      old.tm("save", "-s", "decisions", "Errors are JSON");
      for (const folder of [repo, old]) {
        const context = folder.tm("context", "api");
        hasWholeMemory(context);
        includes(context, "Paginate by cursor", "Keep receipts for a year", "Errors are JSON");
      }
    },
  );

  eachReleaseScenario(`the release's journal, archive and history of a ${mode} store are still found`, async (repo) => {
    const old = released(repo).seed(...flags);
    const talk = new Talk(old);
    await talk.start();
    await talk.turn(20_000, "The staging host is called wombat-7");
    await talk.hook("branch-check", { tool_use_id: "t1", tool_input: { command: "make quokka-fixtures" } });
    await talk.hook("post-compact", { compact_summary: "<summary>The quota is 17 per marmoset.</summary>" });
    old.tm("save", "--remove", "GraphQL");

    includes(repo.tm("search", "staging"), "wombat-7");
    includes(repo.tm("search", "quokka"), "make quokka-fixtures");
    includes(repo.tm("search", "marmoset"), "The quota is 17");
    includes(repo.tm("search", "graphql"), "REST, not GraphQL");
    hasAllOf(
      JSON.parse(repo.tm("history", "api", "--json")),
      JSON.parse(old.tm("history", "api", "--json")),
      "history",
    );
    excludes(repo.tm("context", "api"), "REST, not GraphQL");
    repo.tm("restore", "api");
    includes(repo.tm("context", "api"), "REST, not GraphQL");
  });

  eachReleaseScenario(`a hand-off that the release left in a ${mode} store is given whole`, async (repo) => {
    const talk = new Talk(released(repo).seed(...flags).with(DEAD_HOST), "crashed");
    await talk.start();
    await talk.turn(20_000, "Build the pager for Okapi");
    await talk.edit("src/pager.ts");
    await talk.edit("src/footer.ts");
    const failure = { hook_event_name: "PostToolUseFailure", tool_use_id: "t1", tool_input: { command: "npm test" } };
    await talk.hook("branch-check", failure);
    await talk.hook("branch-check", { tool_use_id: "t2", tool_input: { command: "make assets" } });
    const background_tasks = [{ id: "b1", type: "shell", status: "running", command: "npm run watch" }];
    await talk.turn(40_000, "Now align the footer with the grid", { background_tasks });

    const { context } = await new Talk(repo, "next").start();
    includes(context, "REST, not GraphQL", "Build the pager for Okapi", "Now align the footer with the grid");
    includes(context, "pager.ts", "footer.ts", "make assets", "npm run watch");
    assert.match(context, /npm test.*fail|fail.*npm test/i);
  });

  eachReleaseScenario(
    `a conversation begun on the release in a ${mode} store keeps its thread and count`,
    async (repo) => {
      const old = released(repo).seed(...flags);
      const oldServer = await old.server();
      const talk = new Talk(repo, "session-1", oldServer);
      await talk.start();
      await oldServer.callAs(talk.who, "thread_switch", { threadId: "ui" });
      old.tm("switch", "api");
      await talk.turn(20_000, "Paint the checkout page");
      await talk.edit("checkout.css");
      await talk.turn(60_000);
      await oldServer.end();

      talk.via = await repo.server();
      const reminder = (await talk.turn(75_000)).context;
      includes(reminder, "55k");
      assert.match(reminder, /\bui\b/);
      const { context } = await talk.start("compact");
      includes(context, "Buttons are blue", "Paint the checkout page", "checkout.css");
      excludes(context, "REST, not GraphQL");
    },
  );
}

eachReleaseScenario("a released server beside new command hooks on one conversation loses nothing", async (repo) => {
  const host = repo.with({ CLAUDE_PID: `${Deno.pid}` });
  const server = await released(host).seed().server();
  const talk = new Talk(host);
  const callTool = async (id, name, input) => {
    await host.hook("tool-call", { ...talk.who, tool_use_id: id });
    return server.call(name, input, id);
  };
  await talk.start();
  await callTool("toolu_1", "thread_switch", { threadId: "ui" });
  repo.tm("switch", "api");
  await callTool("toolu_2", "summary_update", { section: "decisions", content: "Links are underlined" });
  includes(repo.tm("context", "ui"), "Links are underlined");

  const turns = [
    { via: host, tokens: 20_000, prompt: "Paint the checkout page", file: "checkout.css" },
    { via: server, tokens: 35_000, prompt: "Restyle the basket icon", file: "basket.css" },
    { via: host, tokens: 50_000, prompt: "Shrink the header logo", file: "header.css" },
    { via: server, tokens: 65_000, prompt: "Align the footer links", file: "footer.css" },
  ];
  for (const { via, tokens, prompt, file } of turns) {
    talk.via = via;
    assert.equal((await talk.turn(tokens, prompt)).context, undefined);
    await talk.edit(file);
  }
  talk.via = host;
  const reminder = (await talk.turn(75_000, "Darken the sidebar")).context;
  includes(reminder, "55k");
  assert.match(reminder, /\bui\b/);
  talk.via = server;
  assert.equal((await talk.turn(76_000, "Round the corners")).context, undefined);

  for (const via of [server, host]) {
    talk.via = via;
    const { context } = await talk.start("compact");
    includes(context, "Links are underlined", "Round the corners");
    // The release quotes only the requests that its own hooks saw.
    includes(context, via === server ? "Restyle the basket icon" : "Paint the checkout page");
    includes(context, ...turns.map(({ file }) => file));
  }
  for (const { prompt } of turns) includes(repo.tm("search", prompt), prompt);

  await callTool("toolu_3", "summary_update", { section: "state", content: "All restyled" });
  includes(repo.tm("context", "ui"), "Buttons are blue", "Links are underlined", "All restyled");
  includes((await talk.turn(128_000)).context, "52k");
  assert.ok(!repo.exists(".git/threadmind/failures.log"));
});

function named(list, name, key = "name") {
  return list.find((entry) => entry[key] === name) ?? assert.fail(`${name} is gone`);
}

function requiredOf(prompt) {
  return (prompt.arguments ?? []).filter(({ required }) => required).map(({ name }) => name);
}

function isSubset(part, whole, what) {
  assert.deepEqual(part.filter((entry) => !whole.includes(entry)), [], what);
}

eachReleaseScenario("every released tool and argument is still there, and no more are required", async (repo) => {
  const before = await (await released(repo).seed().server()).client.listTools();
  const now = await (await repo.server()).client.listTools();
  assert.equal(before.tools.length, 16);
  for (const { name, inputSchema: was } of before.tools) {
    const is = named(now.tools, name).inputSchema;
    isSubset(is.required ?? [], was.required ?? [], `${name} requires more`);
    for (const [key, old] of Object.entries(was.properties ?? {})) {
      const argument = is.properties[key] ?? assert.fail(`${name} lost ${key}`);
      isSubset(typesOf(old), typesOf(argument), `${name} takes fewer types for ${key}`);
      const [oldChoices, choices] = [old.enum ?? old.items?.enum, argument.enum ?? argument.items?.enum];
      if (choices) isSubset(oldChoices ?? ["any value"], choices, `${name} takes fewer values for ${key}`);
    }
  }
});

function typesOf(schema) {
  return schema.anyOf ? schema.anyOf.flatMap(typesOf) : [schema.type].flat();
}

eachReleaseScenario("every released prompt and resource is still there", async (repo) => {
  const before = (await released(repo).seed().server()).client;
  const now = (await repo.server()).client;
  const { prompts } = await before.listPrompts();
  const { resources } = await before.listResources();
  const { resourceTemplates } = await before.listResourceTemplates();
  assert.ok(prompts.length >= 11 && resources.length === 2 && resourceTemplates.length === 1);

  for (const was of prompts) {
    const is = named((await now.listPrompts()).prompts, was.name);
    for (const { name } of was.arguments ?? []) named(is.arguments ?? [], name);
    isSubset(requiredOf(is), requiredOf(was), `${was.name} requires more`);
  }
  for (const { uri } of resources) {
    named((await now.listResources()).resources, uri, "uri");
    assert.match((await now.readResource({ uri })).contents[0].text, /\bapi\b/i);
  }
  for (const { uriTemplate } of resourceTemplates) {
    named((await now.listResourceTemplates()).resourceTemplates, uriTemplate, "uriTemplate");
    const uri = uriTemplate.replace("{threadId}", "ui");
    includes((await now.readResource({ uri })).contents[0].text, "Buttons are blue");
  }
});

function subcommandsIn(help) {
  return help.split("Commands:")[1].match(/(?<=^ {2})[a-z][\w-]*/gm).filter((name) => name !== "help");
}

/** The flags that a help text defines, as opposed to those that its descriptions and examples mention. */
function flagsIn(help) {
  const definitions = help.match(/(?<=^ {2,6})-[\w-]+(, -[\w-]+)*/gm) ?? [];
  return definitions.flatMap((definition) => definition.split(", "));
}

eachReleaseScenario("every released subcommand and flag is still there", (repo) => {
  const old = released(repo);
  const subcommands = subcommandsIn(old.tm("--help"));
  assert.ok(subcommands.length >= 23);
  isSubset(subcommands, subcommandsIn(repo.tm("--help")), "subcommands are gone");
  includes(flagsIn(old.tm("help", "save")).join(" "), "-s --section --replace");
  for (const args of [["--help"], ...subcommands.map((name) => ["help", name])]) {
    isSubset(flagsIn(old.tm(...args)), flagsIn(repo.tm(...args)), `flags are gone from ${args.join(" ")}`);
  }
});
