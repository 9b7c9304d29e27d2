import assert from "node:assert/strict";
import { excludes, includes, scenario } from "../support/sandbox.ts";

const API = ".threadmind/threads/app/api.md";
const CONTROLS = /[\x00-\x08\x1b\x9b]/;
const noLinks = { ignore: Deno.build.os === "windows" };

scenario("bad arguments get a clear error and change nothing", async (repo) => {
  const { refused } = await repo.seed().server();
  const cases = [
    ["thread_switch", { threadId: "apo" }, 'There is no thread "apo". Did you mean "api"?'],
    ["thread_delete", { threadId: "../../projects/app" }, "An id has only a-z, 0-9 and hyphens."],
    ["project_switch", { projectId: "/etc/passwd" }, 'Did you mean "app"?'],
    ["thread_delete", { threadId: "main" }, "can't be deleted"],
    ["thread_status", { threadId: "main", status: "done" }, "can't be closed"],
    ["thread_merge", { threadId: "main" }, "no parent"],
    ["thread_rebase", { threadId: "main", newParentId: "ui" }, "can't be moved"],
    ["thread_rebase", { threadId: "ui", newParentId: "ui" }, "would make a cycle"],
    ["thread_create", { title: "x".repeat(201) }, "over 200 characters"],
    ["thread_create", { title: " " }, "blank"],
    ["summary_update", {}, "nothing to save"],
    ["summary_update", { text: "x" }, "summary_update takes content, section"],
    ["summary_update", { content: "x", section: "notes" }, "section: Invalid option"],
    ["summary_update", { content: "é".repeat(2_100_000) }, "over 4 MB"],
    ["summary_update", { content: "x".repeat(12_000_000) }, "over 4 MB"],
    ["summary_update", { content: "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> x" }, "conflict marker"],
    ["summary_update", { content: "x", paths: ["../outside"] }, "not a path inside the repository"],
  ];
  for (const [tool, input, message] of cases) includes(await refused(tool, input), message);
  assert.equal(repo.git("status", "--porcelain"), "");
});

const DAMAGE = {
  "api.md:13 has conflict markers": (text) => `${text}<<<<<<< HEAD\n- a\n=======\n- b\n>>>>>>> other\n`,
  "api.md:1 has front matter with no closing ---": (text) => text.replace("\n---", ""),
  "api.md:1 has no front matter": () => "",
  "api.md:2 has a status other than": (text) => text.replace("id: api", "status: paused"),
};

for (const [warning, damage] of Object.entries(DAMAGE)) {
  scenario(`when ${warning}, it is named and never overwritten, and the rest works`, async (repo) => {
    repo.seed().tm("create", "Child");
    const text = damage(repo.read(API));
    repo.write(API, text);
    const { call, refused } = await repo.server();
    includes((await repo.hook("session-start")).context, warning, "Never log emails", "Child (active)");
    includes(await call("thread_list"), warning, "api [damaged]");
    includes(await refused("summary_update", { threadId: "api", content: "x" }), warning);
    includes(await refused("thread_merge"), warning);
    includes(await refused("thread_delete", { threadId: "api" }), warning);
    await call("summary_update", { content: "Still works" });
    includes(await call("thread_create", { title: "API" }), "api-2");
    assert.equal(repo.read(API), text);
  });
}

scenario("cycles and missing parents are named, still inherit from main, and can be repaired", async (repo) => {
  repo.seed().write(API, repo.read(API).replace("parentId: main", "parentId: ui"));
  const ui = repo.read(".threadmind/threads/app/ui.md");
  const { call } = await repo.server();
  for (const [parent, fault] of [["api", "is in a cycle"], ["gone", "has a missing parent, gone"]]) {
    repo.write(".threadmind/threads/app/ui.md", ui.replace("parentId: main", `parentId: ${parent}`));
    includes(await call("context_get"), `ui.md:4 ${fault}`, "Never log emails", "REST, not GraphQL");
    includes(await call("thread_list"), fault, "api ← active");
  }
  await call("thread_rebase", { threadId: "ui", newParentId: "main" });
  excludes(await call("thread_list"), "Warning");
});

scenario("links can't lead a read or a write out of the store", async (repo) => {
  const outside = repo.seed().at("../outside");
  outside.write("api.md", "---\ntitle: Private\n---\nPrivate text");
  Deno.removeSync(repo.file(API));
  Deno.symlinkSync(outside.file("api.md"), repo.file(API));
  const check = async () => {
    includes(repo.fails(1, "save", "-t", "api", "x"), "link that leads outside");
    const { out } = await repo.hook("session-start");
    includes(out, "link that leads outside");
    excludes(out, "Private");
  };
  await check();
  for (const folder of [".threadmind/threads/app", ".threadmind"]) {
    Deno.removeSync(repo.file(folder), { recursive: true });
    Deno.symlinkSync(outside.path, repo.file(folder));
    await check();
    includes(repo.fails(1, "create", "New"), "link that leads outside");
  }
  assert.deepEqual([outside.files(), outside.read("api.md")], [["api.md"], "---\ntitle: Private\n---\nPrivate text"]);
}, noLinks);

scenario("stored text can't drive a terminal", (repo) => {
  repo.seed().write(API, '---\ntitle: "\\u001b]0;x\\u0007\\u009b2J"\n---\n- \x1b[31mred %c%s');
  for (const args of [["tree"], ["tree", "--json"], ["tree", "--mermaid"], ["context"]]) {
    assert.doesNotMatch(repo.tm(...args), CONTROLS);
  }
  includes(repo.tm("context"), "red %c%s");

  // A save puts the text that it replaces in the history.
  repo.tm("save", "Harmless");
  const { versions } = JSON.parse(repo.tm("history", "api", "--json"));
  const hostile = `${versions.at(-2).number}`;
  for (const args of [[], ["--json"], [hostile], [hostile, "--json"]]) {
    const shown = repo.tm("history", "api", ...args);
    includes(shown, "red %c%s");
    assert.doesNotMatch(shown, CONTROLS);
  }
});

scenario("a newer format is refused, and a damaged project or config file is left alone", async (repo) => {
  repo.seed().write(".threadmind/config.json", "{oops");
  includes(repo.tm("context"), "config.json:1 is not a valid JSON object", "Never log emails");
  repo.tm("save", "-s", "state", "Works");
  assert.equal(repo.read(".threadmind/config.json"), "{oops");
  repo.write(".threadmind/projects/app.json", "[");
  includes(repo.tm("context"), "app.json:1", "Never log emails");
  includes(repo.fails(1, "save", "x"), "app.json:1");
  repo.write(".threadmind/projects/app.json", '{"formatVersion": 2}');
  includes(repo.fails(1, "context"), "has format 2", "Upgrade ThreadMind.");
  includes((await repo.hook("session-start")).notice, "could not load its memory", "Upgrade ThreadMind.");
});
