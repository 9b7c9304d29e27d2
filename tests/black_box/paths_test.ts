import assert from "node:assert/strict";
import { project } from "../support/branches.ts";
import { listen, saveEarlier, withSibling } from "../support/recalling.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";
import { detailsOf } from "../support/saving.ts";

scenario("text that can be no file's name is still searched for, asked about and saved", async (repo) => {
  project(repo);
  const texts = [
    `${"long ".repeat(60)}a.ts`,
    `${"x".repeat(300)}.ts`,
    `${"語".repeat(100)}.md`,
    "a.ts?",
    "<a|b>.c",
    "NUL",
  ];
  for (const text of texts) {
    includes(repo.tm("search", `SQLite ${text}`), "Use SQLite");
    repo.tm("why", text);
    repo.tm("search", "--path", text);
    includes(repo.fails(1, "import", text), "There is no");
    repo.tm("save", "-s", "decisions", "--path", `src/${text}`, `Holds for number ${texts.indexOf(text)}`);
    await repo.hook("file-edited", { tool_name: "Edit", tool_input: { file_path: repo.file(text) } });
  }
  includes(repo.tm("why", "Holds for number"), "number 1");
  repo.tm("review");
  assert.ok(!repo.exists(".git/threadmind/failures.log"));
});

scenario("a link that leads to itself is no file", (repo) => {
  Deno.symlinkSync("loop.ts", project(repo).file("loop.ts"));
  repo.tm("save", "-s", "decisions", "--path", "loop.ts", "Round and round");
  includes(repo.tm("why", "loop.ts"), "Round and round");
}, { ignore: Deno.build.os === "windows" });
