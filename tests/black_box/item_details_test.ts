// What a lasting item knows of itself: its origin, its paths, where it holds and what it replaces.
import assert from "node:assert/strict";
import { excludes, includes, includesOnce, scenario } from "../support/sandbox.ts";
import { converse, detailsOf, storeOf, summaryIn, threadFile } from "../support/saving.ts";
import { cloneOf } from "../support/team.ts";

const [OLD, NEW] = ["Use SQLite", "Use Postgres"];
const supersede = (folder, ...flags) => folder.tm("save", "-s", "decisions", "--supersedes", "SQLite", ...flags, NEW);

scenario("a lasting item knows its date, author and thread, and keeps them through a merge", (repo) => {
  const ann = repo.seed().with({ THREADMIND_AUTHOR: "ann" });
  const today = () => new Date().toISOString().slice(0, 10);
  const start = today();
  for (const section of ["decisions", "constraints", "dead-ends", "state"]) {
    ann.tm("save", "-s", section, `One of the ${section}`);
  }
  assert.equal(detailsOf(repo, "api", "One of the state"), undefined);
  repo.tm("merge");
  for (const section of ["decisions", "constraints", "dead-ends"]) {
    const { at, ...rest } = detailsOf(repo, "main", `One of the ${section}`);
    assert.deepEqual(rest, { author: "ann", thread: "api" });
    assert.ok([start, today()].includes(at), at);
  }
});

scenario("details are no part of the wording, and the model never sees them", async (repo) => {
  const { start, call, save, prompt, server } = await converse(repo.seed());
  includes(await save({ section: "decisions", content: "REST, not GraphQL" }), "Nothing new");
  repo.tm("save", "-s", "constraints", "Amounts are whole cents");
  const told = [
    start,
    (await prompt()).context,
    await call("context_get"),
    await call("memory_search", { query: "GraphQL" }),
    (await server.client.readResource({ uri: "threadmind://thread/api" })).contents[0].text,
    await save({ remove: "GraphQL" }),
    await call("thread_switch", { threadId: "ui" }),
  ];
  for (const text of told) excludes(text, "<!--", '"author"');
});

scenario("an item written by hand is as good as any, and a rewrite keeps the details of the rest", (repo) => {
  repo.seed().write(threadFile("api"), "- Typed by hand\n", { append: true });
  const details = detailsOf(repo, "api", "GraphQL");
  repo.tm("save", "## Decisions\n- Typed by hand\n- REST, not GraphQL\n- Paginate by cursor");
  assert.deepEqual(detailsOf(repo, "api", "GraphQL"), details);
  assert.equal(detailsOf(repo, "api", "Typed by hand"), undefined);
  repo.tm("save", "-s", "decisions", "--supersedes", "by hand", "Generated");
  excludes(repo.tm("context"), "Typed by hand");
});

scenario("a decision or dead end takes the files edited since the last save, and a constraint none", async (repo) => {
  const { talk, save } = await converse(repo.seed());
  const pathsAfter = async (files, section, content, paths) => {
    for (const file of files) await talk.edit(file);
    await save({ section, content, paths });
    return detailsOf(repo, "api", content).paths;
  };
  const many = (count) => Array.from({ length: count }, (_, i) => `lib/${count}-${i}.ts`);
  assert.deepEqual(await pathsAfter(["a.ts"], "decisions", "First"), ["a.ts"]);
  assert.deepEqual(await pathsAfter(["b.ts"], "dead-ends", "Second"), ["b.ts"]);
  assert.deepEqual(await pathsAfter(many(10), "decisions", "Third"), many(10));
  assert.equal(await pathsAfter(many(11), "decisions", "Fourth"), undefined);
  assert.equal(await pathsAfter(["c.ts"], "constraints", "Fifth"), undefined);
  assert.deepEqual(await pathsAfter(["d.ts"], "constraints", "Sixth", ["lib", "**/*.sql"]), ["lib", "**/*.sql"]);
});

scenario("an item goes stale by its own paths: not when a file changes, but when it or a folder goes", (repo) => {
  repo.write("db/schema.sql", "one");
  repo.seed().tm("save", "-s", "decisions", "--path", "db/schema.sql", "Ids are integers");
  repo.tm("save", "-s", "decisions", "--path", "db", "Migrations only go forward");
  repo.tm("save", "-s", "decisions", "--path", "README.md", "--path", "docs/*.md", "Docs are short");
  repo.commit();
  excludes(repo.tm("context"), "stale");
  repo.write("db/schema.sql", "two");
  repo.commit();
  excludes(repo.tm("context"), "stale");
  repo.git("rm", "-qr", "db");
  repo.commit();
  const flagged = ["integers [possibly stale: db/schema.sql is gone]", "only go forward [possibly stale: db is gone]"];
  includesOnce(repo.tm("context"), ...flagged, "Docs are short\n");
});

scenario("a thread-only item holds in its thread and below, and no merge carries it", (repo) => {
  const rule = "Leave the tests alone";
  repo.seed().tm("save", "-s", "constraints", "--thread-only", rule);
  repo.tm("create", "Pager");
  includes(repo.tm("context", "api"), rule);
  includes(repo.tm("context", "pager"), rule);
  includes(repo.tm("merge", "api"), `"${rule}" (thread only)`);
  excludes(repo.tm("context", "ui"), rule);
  excludes(summaryIn(repo, "main"), rule);
});

scenario("an inherited item is superseded only where the new one holds, and stays stored", async (repo) => {
  includes(supersede(repo.seed()), `Superseded:\n- decision: "${OLD}"`);
  repo.tm("create", "Pager");
  for (const thread of ["api", "pager"]) excludes(repo.tm("context", thread), OLD);
  for (const thread of ["main", "ui"]) includes(repo.tm("context", thread), OLD);
  excludes((await converse(repo)).start, OLD);
  includes(summaryIn(repo, "main"), OLD);
});

scenario("search shows a superseded item as replaced, and where", (repo) => {
  supersede(repo.seed());
  includes(repo.tm("search", "SQLite"), `thread main, decisions (replaced in api by "${NEW}")`);
  repo.tm("merge");
  includes(repo.tm("search", "SQLite"), `thread main, decisions (replaced by "${NEW}")`);
  excludes(repo.tm("search", "Postgres"), "replaced");
});

scenario("supersession survives a merge and a rewrite, unless it is thread-only", (repo) => {
  supersede(repo.seed());
  repo.tm("save", "-s", "constraints", "--thread-only", "--supersedes", "Never log", "Log all while debugging");
  excludes(repo.tm("context"), "Never log emails");
  repo.tm("merge");
  repo.tm("save", `## Decisions\n- ${NEW}\n- REST, not GraphQL`);
  includes(repo.tm("context", "ui"), NEW, "Never log emails");
  excludes(repo.tm("context", "ui"), OLD);
  includes(summaryIn(repo, "main"), OLD);
});

scenario("one item may supersede several, and saving it twice changes nothing", (repo) => {
  supersede(repo.seed(), "--supersedes", "GraphQL");
  excludes(repo.tm("context"), OLD, "GraphQL");
  const before = storeOf(repo);
  includes(supersede(repo, "--supersedes", "GraphQL"), "Nothing new");
  assert.deepEqual(storeOf(repo), before);
});

for (const thread of ["main", "api"]) {
  scenario(`a decision superseded in ${thread} can be gone back to`, (repo) => {
    supersede(repo.seed(), "-t", thread);
    repo.tm("save", "-t", thread, "-s", "decisions", "--supersedes", "Postgres", OLD);
    includesOnce(repo.tm("context", "api"), OLD);
    excludes(repo.tm("context", "api"), NEW);
    repo.tm("merge", "api");
    includesOnce(repo.tm("context", "ui"), OLD);
    excludes(repo.tm("context", "ui"), NEW);
  });
}

scenario("in team mode a teammate's supersession arrives with a pull, and a tidy keeps both items", (repo) => {
  const bo = cloneOf(repo.seed("--team"), "bo");
  supersede(bo, "-t", "main");
  bo.commit();
  repo.git("pull", "-q", bo.path, "main");
  excludes(repo.tm("context", "main"), OLD);
  repo.tm("tidy", "--yes");
  excludes(repo.tm("context", "main"), OLD);
  includes(summaryIn(repo, "main"), OLD, NEW);
});

scenario("the reply to a new lasting item quotes up to three that resemble it", (repo) => {
  repo.seed();
  for (const time of ["ten", "twenty", "thirty", "forty"]) {
    repo.tm("save", "-t", "main", "-s", "decisions", `Login sessions expire after ${time} minutes`);
  }
  const reply = repo.tm("save", "-s", "decisions", "Login sessions expire after sixty minutes");
  includes(reply, "supersede");
  assert.equal(reply.match(/^- \w{7} "Login sessions/gm).length, 3);
  excludes(reply, "sixty", OLD);
  excludes(repo.tm("save", "-s", "decisions", "Invoices are PDF files"), "supersede");
  excludes(repo.tm("save", "-s", "state", "Login sessions expire after five minutes"), "supersede");
});
