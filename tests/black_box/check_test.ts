import assert from "node:assert/strict";
import { excludes, includes, scenario } from "../support/sandbox.ts";
import { TOKEN } from "../support/secrets.ts";

const DIR = ".threadmind/threads/app";
const thread = (parent, body = "") => `---\ntitle: T\nparentId: ${parent}\n---\n${body}`;

scenario("check passes a clean store, and writes nothing", (repo) => {
  includes(repo.fails(1, "check", "--strict"), "no ThreadMind memory");
  Deno.removeSync(repo.seed().file(".git/threadmind"), { recursive: true });
  assert.deepEqual([repo.tm("check", "--strict"), repo.exists(".git/threadmind")], ["No faults found.", false]);
});

scenario("check fails on each fault, with its file and line", (repo) => {
  repo.seed().write(`${DIR}/bad.md`, "---\ntitle: T\nstatus: maybe\n---\n");
  repo.write(`${DIR}/clash.md`, thread("main", "<<<<<<< a\n- x\n=======\n- y\n>>>>>>> b\n"));
  repo.write(`${DIR}/loop.md`, thread("loop"));
  repo.write(`${DIR}/orphan.md`, thread("nobody"));
  repo.write(".threadmind/notes/app/api.20200101T000000Z-x.md", `---\n---\n- Fine\n- Use ${TOKEN}`);
  repo.write(".threadmind/notes/app/ui.20200101T000000Z-x.md", "No header");
  repo.write(".threadmind/projects/other.json", '{"formatVersion": 9}');
  const { ok, findings } = JSON.parse(repo.at("sub").fails(1, "check", "--json"));
  assert.deepEqual([
    ok,
    ...findings.map(({ file, line, message }) => `${file.slice(12)}:${line} ${message.slice(0, 18)}`),
  ], [
    false,
    "notes/app/api.20200101T000000Z-x.md:4 Has a secret. Remo",
    "notes/app/ui.20200101T000000Z-x.md:1 Has no front matte",
    "projects/other.json:1 .threadmind/projec",
    "threads/app/bad.md:3 Has a status other",
    "threads/app/clash.md:5 Has conflict marke",
    "threads/app/loop.md:3 Is in a cycle thro",
    "threads/app/orphan.md:3 Has a missing pare",
  ]);
  const annotations = repo.fails(1, "check", "--github");
  includes(annotations, `::error file=${DIR}/orphan.md,line=3::Has a missing parent, nobody.`);
  excludes(annotations + repo.fails(1, "check"), TOKEN);
});

scenario(
  "check warns of stale summaries, constraints that overflow a start and many notes, and --strict fails on them",
  (repo) => {
    repo.seed().tm("save", "-s", "state", "--path", "README.md", "Describes the README");
    repo.write("README.md", "Changed");
    repo.write(`${DIR}/big.md`, thread("main", "word ".repeat(2_100)));
    const rules = Array.from({ length: 120 }, (_, i) => `- Rule ${i}: ${"word ".repeat(20)}`);
    repo.write(`${DIR}/strict.md`, thread("main", `## Constraints\n${rules.join("\n")}`));
    for (let i = 10; i < 61; i++) {
      repo.write(`.threadmind/notes/app/ui.20200101T000000Z-${i}.md`, `---\n---\n- Item ${i}`);
    }
    repo.commit();
    includes(
      repo.tm("check"),
      "-10.md:1: warning: 51 notes are waiting.",
      "api.md:9: warning: Possibly stale: commits have changed README.md",
      "strict.md:1: warning: A start of 10000 characters has no room for",
      "`threadmind review`",
      "0 errors, 3 warnings.",
    );
    repo.fails(1, "check", "--strict");
  },
);

scenario("the constraints of landed threads count towards a start", (repo) => {
  repo.seed();
  for (const name of ["one", "two"]) {
    const rules = Array.from({ length: 60 }, (_, i) => `- Rule ${name} ${i}: ${"word ".repeat(20)}`);
    repo.write(`${DIR}/${name}.md`, thread(`main\nbranch: ${name}`, `## Constraints\n${rules.join("\n")}`));
  }
  repo.commit();
  includes(repo.tm("check"), "main.md:1: warning: A start of", "0 errors, 1 warning.");
});
