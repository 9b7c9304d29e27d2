import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { excludes, includes, scenario } from "../support/sandbox.ts";
import { bare } from "../support/saving.ts";

scenario("a project, a thread, a save and a merge, from end to end", async (repo) => {
  const { call } = await repo.at("src/deep").server({ args: [] });
  await call("project_create", { title: "My App", systemContext: "A shop." });
  assert.equal(
    await call("thread_create", { title: "Café: API" }),
    "Created thread cafe-api under main. It is active.\n" +
      "Wrote .threadmind/threads/my-app/cafe-api.md (new to git: commit it with the work).\n" +
      "Its parent main has no summary yet to pass down.",
  );
  repo.commit();
  assert.equal(
    await call("summary_update", { content: "## Decisions\n- REST\n- XML\n## State\n- Begun" }),
    "Saved to cafe-api: 3 items added.\nWrote .threadmind/threads/my-app/cafe-api.md.",
  );
  includes(await call("summary_update", { remove: "XML" }), "1 item removed", '- decision: "XML"');
  includes(await call("thread_merge"), "Merged cafe-api into main: 1 item added.", "main is now active.");
  assert.equal(
    await call("context_get"),
    "## System Context\n\nA shop.\n\n## Thread: My App (active)\n\n## Decisions\n\n- REST\n\n" +
      "ThreadMind: project my-app, thread main, ~19 tokens.",
  );
  assert.equal(
    await call("thread_list"),
    'Project my-app: My App (solo)\nmain "My App" ← active\n└── cafe-api "Café: API" [done]',
  );
  includes(repo.read(".threadmind/threads/my-app/cafe-api.md"), "status: done\nmergedInto: main\n");
  await call("thread_status", { threadId: "cafe-api", status: "active" });
  excludes(repo.read(".threadmind/threads/my-app/cafe-api.md"), "status: ", "mergedInto");
});

scenario("the same save twice leaves the file unchanged, and one string is a save", async (repo) => {
  const { call } = await repo.seed().server();
  await call("summary_update", { content: "Just this" });
  repo.commit();
  includes(await call("summary_update", { content: "Just this" }), "Nothing new: api already says that.");
  assert.equal(repo.git("status", "--porcelain"), "");
  includes(await call("context_get"), "Just this", "REST, not GraphQL");
});

scenario("a rewrite keeps what another conversation added since this one read the thread", async (repo) => {
  const [one, two] = [await repo.seed().server(), await repo.server()];
  await one.call("context_get");
  await two.call("summary_update", { section: "decisions", content: "From two" });
  await one.call("summary_update", { section: "state", content: "Busy" });
  includes(
    await one.call("summary_update", { content: "## Decisions\n- GraphQL after all" }),
    'Dropped (`threadmind history` has the earlier text):\n- decision: "REST, not GraphQL"',
    'take out with `remove`):\n- decision: "From two"',
  );
  assert.match(
    bare(repo.read(".threadmind/threads/app/api.md")),
    /\n## Decisions\n- GraphQL after all\n- From two\n$/,
  );
});

scenario("a parent's context names its latest five dead ends", async (repo) => {
  const { call } = await repo.seed().server();
  for (let i = 1; i <= 6; i++) {
    await call("thread_create", { title: `Try ${i}`, parentId: "api" });
    await call("thread_status", { status: "abandoned", reason: `too slow ${i}` });
  }
  const context = await call("thread_switch", { threadId: "api" });
  includes(
    context,
    `## Abandoned (do not retry)\n\n${[6, 5, 4, 3, 2].map((i) => `- try-${i}: too slow ${i}`).join("\n")}\n\n`,
  );
  Deno.removeSync(repo.file(".git/threadmind/cache"), { recursive: true });
  assert.equal(await call("context_get"), context);
});

scenario("threads are moved, deleted with their descendants, and restored", async (repo) => {
  const { call } = await repo.seed().server();
  await call("thread_rebase", { threadId: "api", newParentId: "ui" });
  includes(await call("context_get"), "Buttons are blue");
  includes(await call("thread_delete", { threadId: "ui" }), "Deleted 2 threads: ui, api.\nmain is now active.");
  includes(repo.tm("history"), "In history but not in this checkout: api, ui.");
  repo.tm("restore", "ui");
  repo.tm("restore", "api");
  includes(repo.tm("context", "api"), "Buttons are blue", "REST, not GraphQL");
});

scenario("ids are transliterated, distinct, short and usable on Windows", async (repo) => {
  const { call } = await repo.seed().server();
  const ids = [];
  for (const title of ["Поиск", "検索", "CON", "API", "a".repeat(200), "a".repeat(199), "!!!"]) {
    ids.push(/thread (\S+)/.exec(await call("thread_create", { title }))[1]);
  }
  assert.deepEqual(ids.slice(0, 6), ["poisk", "jiansuo", "con-1", "api-2", "a".repeat(64), `${"a".repeat(62)}-2`]);
  assert.match(ids[6], /^x-[a-z0-9]+$/);
});

scenario("projects are listed and switched, and several need choosing in a fresh clone", async (repo) => {
  const { call } = await repo.seed().server();
  await call("project_create", { title: "Docs", mode: "team" });
  assert.equal(await call("project_list"), "app: App (solo)\ndocs: Docs (team) ← active");
  includes(await call("project_switch", { projectId: "app" }), "## Thread: API (active)");
  repo.commit();
  repo.git("clone", "-q", ".", "../clone");
  includes(repo.at("../clone").fails(1, "tree"), "No project is selected. There are: app, docs.", "switch --project");
  includes(repo.at("../clone").tm("switch", "--project", "docs"), "will start on main");
});

scenario("the listing is small and annotated, and only the save is always loaded", async (repo) => {
  const { client, refused } = await repo.with({ THREADMIND_HOOKS: "${unset}" }).server();
  const { tools } = await client.listTools();
  assert.ok(JSON.stringify(tools).length < 9_000);
  assert.deepEqual(tools.filter((tool) => !tool.annotations || tool.inputSchema.additionalProperties !== false), []);
  assert.deepEqual(tools.filter(({ _meta }) => _meta?.["anthropic/alwaysLoad"]).map(({ name }) => name), [
    "memory_save",
  ]);
  await assert.rejects(refused("threadmind_hook", { event: "stop" }), /There is no tool/);
  assert.match(client.getInstructions(), /^[^\n]*no project[^\n]*$/);
  const withHooks = (await repo.seed().server()).client;
  assert.ok(JSON.stringify(await withHooks.listTools()).length < 9_000);
  assert.match(withHooks.getInstructions(), /^(?=.*word for word)(?=.*tm:tree).{1,1499}$/s);
});

scenario("replies stay under 8,000 characters in a large store", async (repo) => {
  repo.seed();
  for (let i = 0; i < 600; i++) {
    const parent = i % 200 ? `t${i - 1}` : "main";
    repo.write(`.threadmind/threads/app/t${i}.md`, `---\ntitle: ${"Long ".repeat(30)}\nparentId: ${parent}\n---\n- x`);
  }
  const { call, refused } = await repo.server();
  await call("thread_switch", { threadId: "t599" });
  includes(await refused("thread_create", { title: "Deeper" }), "more than 200 deep");
  const replies = [
    await call("thread_list"),
    await call("stats_show"),
    await call("thread_delete", { threadId: "t0" }),
  ];
  assert.deepEqual(replies.map((reply) => reply.length < 8_000), [true, true, true]);
  assert.match(replies[0], /t599 .* ← active\n[^]*\n… \d+ more threads/);
});

scenario("resources, prompts and completion work, in a store found through the client's roots", async (repo) => {
  const unusable = ["file://wsl.localhost/Ubuntu/app", "file:///a/100%", "vscode-remote://box/app"];
  const roots = [...unusable, pathToFileURL(repo.path).href];
  const { client, call } = await repo.seed().at("../elsewhere").server({ roots });
  const read = async (uri) => (await client.readResource({ uri })).contents[0].text;
  assert.equal(await read("threadmind://context"), await call("context_get"));
  assert.equal(await read("threadmind://tree"), await call("thread_list"));
  assert.equal(await read("threadmind://thread/ui"), "# UI\n\n## Decisions\n\n- Buttons are blue");
  await assert.rejects(read("threadmind://thread/../config"), /There is no thread/);
  const { prompts } = await client.listPrompts();
  const textOf = async (name, given) => (await client.getPrompt({ name, arguments: given })).messages[0].content.text;
  const wholeTexts = {
    "start-thread": `${await call("context_get")}\n\nCarry on from this context.`,
    "tm-context": await call("context_get"),
    "tm-tree": await call("thread_list"),
    "tm-stats": await call("stats_show"),
    "tm-create": 'Call thread_create with {"title":"T"}.',
    "tm-switch": 'Call thread_switch with {"threadId":"ui"}.',
    "tm-rebase": 'Call thread_rebase with {"threadId":"ui","newParentId":"api"}.',
    "tm-review": 'Call memory_search with {"review":true}.',
    "tm-init": "Call threadmind_init.",
  };
  for (const [name, text] of Object.entries(wholeTexts)) {
    assert.equal(await textOf(name, { title: "T", threadId: "ui", newParentId: "api" }), text);
  }
  includes(await textOf("tm-help"), "Show this as a list.", "tm:create <title>", "tm:switch <id>", "tm:help");
  for (const name of ["summarize-thread", "tm-summary"]) {
    includes(await textOf(name), "Save what this conversation has settled", "memory_save");
    includes(await textOf(name, { topic: "caching" }), 'Save what was settled about "caching"');
  }
  assert.equal(
    await textOf("tm-summary", { content: "Tabs only" }),
    "Save this with memory_save, keeping a rule word for word:\n\nTabs only",
  );
  assert.deepEqual(
    prompts.map(({ name }) => name).sort(),
    [...Object.keys(wholeTexts), "tm-help", "summarize-thread", "tm-summary"].sort(),
  );
  await assert.rejects(client.getPrompt({ name: "tm-switch" }), /needs threadId/);
  const ref = { type: "ref/prompt", name: "tm-switch" };
  assert.deepEqual((await client.complete({ ref, argument: { name: "threadId", value: "a" } })).completion.values, [
    "api",
  ]);
});

scenario("instruction files keep the user's text, and unpaired markers are an error", async (repo) => {
  const { call, refused } = await repo.seed().server();
  const mine = "\ufeff# Mine\r\nThe `<!-- threadmind:start -->` marker.\r\n```\r\n<!-- threadmind:end -->\r\n```\r\n";
  repo.write("AGENTS.md", mine);
  assert.equal(await call("threadmind_init"), "Updated AGENTS.md.\nCreated .threadmind/instructions.md.");
  const written = `${repo.read("AGENTS.md")}After\r\n`;
  assert.ok(written.startsWith(`${mine}\r\n<!-- threadmind:start -->\r\n## ThreadMind`));
  repo.write("AGENTS.md", written.replace("## ThreadMind", "Outdated"));
  await call("threadmind_init", { clients: ["agents", "cursor"] });
  assert.equal(repo.read("AGENTS.md"), written);
  includes(repo.read(".cursor/rules/threadmind.mdc"), "alwaysApply: true");
  repo.write("CLAUDE.md", "<!-- threadmind:start -->\nMine");
  includes(
    await refused("threadmind_init", { clients: ["claude"] }),
    "CLAUDE.md:1 has ThreadMind markers that don't pair",
  );
  assert.equal(repo.read("CLAUDE.md"), "<!-- threadmind:start -->\nMine");
});

scenario("the server exits by itself when its input closes", async (repo) => {
  assert.equal((await (await repo.seed().server()).end()).code, 0);
});
