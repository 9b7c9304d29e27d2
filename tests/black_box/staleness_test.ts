import assert from "node:assert/strict";
import { excludes, includes, scenario } from "../support/sandbox.ts";
import { bare } from "../support/saving.ts";
import { Talk } from "../support/transcript.ts";

scenario("a State is flagged only once a later commit changes the files that it describes", async (repo) => {
  repo.seed().git("switch", "-qc", "feature");
  const server = await repo.server();
  const talk = new Talk(repo, "session-1", server);
  await server.callAs(talk.who, "thread_create", { title: "Feature" });
  for (const name of ["-a.ts", "src/b é.ts", "README.md"]) await talk.edit(name);
  await server.callAs(talk.who, "summary_update", { section: "state", content: "As written" });
  includes(repo.read(".threadmind/threads/app/feature.md"), 'paths: ["-a.ts","src/b é.ts","README.md"]');
  const isFresh = (folder) => excludes(folder.tm("context", "feature"), "stale");

  isFresh(repo);
  repo.commit();
  isFresh(repo);
  repo.git("switch", "-q", "main");
  repo.commit("elsewhere");
  repo.git("rebase", "-q", "main", "feature");
  isFresh(repo);
  repo.git("switch", "-q", "main");
  repo.git("merge", "-q", "--squash", "feature");
  repo.commit();
  repo.git("clone", "-q", "--depth=1", "--no-local", ".", "../shallow");
  isFresh(repo.at("../shallow"));
  repo.write("-a.ts", "changed");
  repo.write("README.md", "# App\n");
  Deno.removeSync(repo.file("src/b é.ts"));
  isFresh(repo);

  repo.commit();
  const flagged = (files) => `\nPossibly stale: commits have changed ${files} since this was saved.\n`;
  includes(repo.tm("context", "feature"), flagged("-a.ts, src/b é.ts (gone), README.md"));
  await server.callAs(talk.who, "summary_update", { threadId: "feature", section: "state", content: "More" });
  includes(repo.tm("context", "feature"), "Possibly stale");
  repo.tm("save", "-t", "feature", "-s", "state", "--replace", "As it is now");
  isFresh(repo);
  await server.call("summary_update", { threadId: "feature", paths: [] });
  excludes(bare(repo.read(".threadmind/threads/app/feature.md")), "paths", "fingerprints", "commit");
});

scenario("a State's flag stands once, under its own thread, and in no thread below", (repo) => {
  repo.seed().tm("save", "-s", "state", "--path", "README.md", "Half written");
  repo.write("README.md", "Later");
  repo.commit();
  const flag = "Possibly stale: commits have changed README.md since this was saved.";
  includes(repo.tm("context"), `## Thread: API (active)\n\n${flag}\n`);
  repo.tm("create", "Below", "--parent", "api");
  excludes(repo.tm("context"), "stale");
  repo.tm("switch", "api");
  repo.tm("save", "--path", "README.md");
  excludes(repo.tm("context"), "stale");
});

scenario("an older file with only a commit and paths is checked against history", (repo) => {
  const header = (commit) => `---\ntitle: Old\ncommit: ${commit}\npaths: ["README.md", "../outside"]\n---\n- x\n`;
  repo.seed().write(".threadmind/threads/app/old.md", header(repo.git("rev-parse", "HEAD")));
  repo.write("README.md", "The work that was summarised");
  repo.commit();
  excludes(repo.tm("context", "old"), "stale");
  repo.write("README.md", "Later");
  repo.commit();
  includes(repo.tm("context", "old"), "commits have changed README.md since");
  repo.write(".threadmind/threads/app/old.md", header("--output=oops"));
  excludes(repo.tm("context", "old"), "stale");
  assert.ok(!repo.exists("oops"));
});
