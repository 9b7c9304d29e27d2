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

function withFiles(repo, ...files) {
  for (const file of files) repo.write(file, "\n");
  return withSibling(repo);
}

const flagsFor = (paths) => paths.flatMap((path) => ["--path", path]);

scenario("a path is recorded from the top, without the marks around a file's name", (repo) => {
  withFiles(repo, "src/a.ts", "src/b.ts", "web/@types/x.ts", "@ui/y.ts", "app/[id]/page.tsx", "docs/caf\u00e9.md");
  const recorded = {
    "@src/a.ts": "src/a.ts",
    "./src/b.ts:12:3": "src/b.ts",
    "/README.md": "README.md",
    "src/": "src",
    "@src/*.ts": "src/*.ts",
    "@types/": "@types/",
    "@ui/*.ts": "@ui/*.ts",
    "./*.md": "/*.md",
    "/out/": "/out/",
    [repo.file("new.ts")]: "new.ts",
    "/src/**/b.ts": "src/**/b.ts",
    "docs\\*.md": "docs/*.md",
    "app\\[id]\\page.tsx": "app/[id]/page.tsx",
    "app/\\[id\\]/*": "app/\\[id\\]/*",
    "docs/cafe\u0301.md": "docs/caf\u00e9.md",
    [repo.file("web/**")]: "web/**",
    "!./src/a.ts": "!src/a.ts",
  };
  saveEarlier(repo, "decisions", "All of them", ...flagsFor(Object.keys(recorded)));
  assert.deepEqual(detailsOf(repo, "earlier", "All of them").paths, Object.values(recorded));
  for (const path of ["/etc/passwd", "../*.ts", "!../x", "*/../../x", "/", ".", "!"]) {
    includes(repo.fails(1, "save", "--path", path), "not a path inside the repository");
  }
});

scenario("recall, why and search read paths alike", async (repo) => {
  const files = ["lib/a.h", "api/Dockerfile", "api/migrations/1.sql", "src/a.ts", "docs/cafe\u0301.md"];
  const others = ["gen/b.ts", "docs/README.md"];
  withFiles(repo, ...files, ...others);
  const paths = [["*.[ch]"], ["Dockerfile"], ["migrations/"], ["*.ts", "!gen/**"], ["caf\u00e9.md"], ["README.md"]];
  for (const [i, each] of paths.entries()) saveEarlier(repo, "constraints", `Number ${i} holds`, ...flagsFor(each));
  const talk = await listen(repo);
  const answersFor = async (file) => [await talk.read(file), repo.tm("why", file), repo.tm("search", "--path", file)];
  for (const file of others) for (const answer of await answersFor(file)) excludes(answer, "Number");
  for (const [i, file] of files.entries()) {
    for (const answer of await answersFor(file)) {
      assert.deepEqual(answer.match(/Number \d/g), [`Number ${i}`], file);
      excludes(answer, "gone");
    }
  }
  includes(repo.tm("why", "@src/a.ts:12"), "Number 3");
  excludes(repo.tm("review"), "gone");
});

scenario("the reply to a save names the paths that match no file, in git and outside it", (repo) => {
  for (const folder of [repo, repo.at("../plain")]) {
    folder.write("api/Dockerfile", "\n");
    folder.write("gen/a.ts", "\n");
    folder.init();
    const reply = (...paths) => folder.tm("save", "-s", "decisions", ...flagsFor(paths), `About ${paths}`);
    excludes(reply("Dockerfile", "api/", "*.ts", "!gen/**"), "No file");
    assert.match(reply("*.ts", "api/Dokerfile", "*.go", "!out/"), /^No file matches: api\/Dokerfile, \*\.go, !out\/$/m);
    includes(reply("!gen/**"), "No file matches: !gen/**");
  }
});

scenario("paths that there is no room for are named, by a save and by an import", (repo) => {
  const files = Array.from({ length: 35 }, (_, i) => `src/${i}.ts`);
  withFiles(repo, ...files);
  const reply = (paths) => repo.tm("save", "-s", "decisions", ...flagsFor(paths), `About ${paths.length} files`);
  excludes(reply(files.slice(5)), "Dropped");
  assert.match(reply(files), /Dropped: src\/0.ts, src\/1.ts, src\/2.ts, src\/3.ts, src\/4.ts$/m);
  assert.deepEqual(detailsOf(repo, "now", "About 35").paths, files.slice(5));

  const record = { type: "convention", content: "Keep every module small", files };
  repo.write(".mulch/expertise/code.jsonl", `${JSON.stringify(record)}\n`);
  includes(repo.tm("import", ".mulch", "--yes"), "the last 5 paths of");
});
