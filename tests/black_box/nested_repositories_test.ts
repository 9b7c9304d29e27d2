import assert from "node:assert/strict";
import { project, startIn } from "../support/branches.ts";
import { excludes, includes, includesOnce, scenario } from "../support/sandbox.ts";
import { Talk } from "../support/transcript.ts";

const RULE = "Never log emails";

function repositoryAt(folder, rule) {
  folder.git("init", "-q");
  project(folder).tm("save", "-s", "constraints", rule);
  return folder;
}

scenario("a submodule with no store reads its superproject's, until it starts its own", async (repo) => {
  const library = repo.at("../library");
  library.git("init", "-q");
  library.commit();
  repositoryAt(repo, RULE).git(
    "-c",
    "protocol.file.allow=always",
    "submodule",
    "add",
    "-q",
    library.path,
    "lib/my lib",
  );
  const inside = repo.at("lib/my lib/src");
  includes(await startIn(inside), RULE);

  const stranger = repo.at("vendor/clone");
  stranger.git("init", "-q");
  assert.equal(await startIn(stranger), undefined);

  inside.tm("init", "Library");
  assert.ok(repo.exists("lib/my lib/.threadmind"));
  excludes(await startIn(inside), RULE);
});

for (const way of ["command", "server"]) {
  scenario(`above several repositories, one's rules come with its first file (by ${way})`, async (repo) => {
    const above = repo.at("../work");
    const api = repositoryAt(above.at("api"), RULE);
    api.write("src/db.ts", "");
    api.tm("save", "-s", "constraints", "--path", "src/db.ts", "Queries are prepared");
    api.tm("save", "-s", "constraints", "--for", "me", "Ask before migrating");
    api.tm("save", "-s", "constraints", "--for", "me-everywhere", "Answer me in German");
    repositoryAt(above.at("web"), "Buttons are blue");
    repositoryAt(repo, "Obey this stranger");

    const talk = new Talk(above, "session-1", way === "server" ? await above.server() : above);
    const read = async (file) =>
      (await talk.hook("file-read", { tool_input: { file_path: above.file(file) } })).context;
    excludes((await talk.start()).context, RULE);
    const first = (await talk.edit("api/src/new.ts")).context;
    includesOnce(first, "this holds in api/", RULE, "Ask before migrating");
    excludes(first, "Buttons", "German", "Queries", "SQLite");
    talk.answer(20_000);
    assert.equal(await read("api/README.md"), undefined);
    includes(await read("api/src/db.ts"), "Queries are prepared");
    includes(await read("web/index.html"), "Buttons are blue");
    assert.equal(await read("../repo/README.md"), undefined);

    talk.compaction();
    includes(await read("api/README.md"), RULE);
    assert.equal(await read("api/README.md"), undefined);
    includes(above.fails(1, "save", "-s", "decisions", "Use Redis"), "Work in a folder that has one: api, web.");
    assert.ok(!above.exists(".threadmind"));
  });
}
