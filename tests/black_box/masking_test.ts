import assert from "node:assert/strict";
import { excludes, includes, scenario } from "../support/sandbox.ts";
import { filesWith, TOKEN } from "../support/secrets.ts";
import { Talk } from "../support/transcript.ts";

const PASSWORD = ["sword", "fish"].join("");
const FIGMA = ["figd", TOKEN.slice(4) + "a1B2"].join("_");

scenario("a save masks its secrets and keeps every other word", (repo) => {
  const innocent = "Never put _authToken= in .npmrc; keep it in the CI settings";
  excludes(repo.seed().tm("save", "-s", "constraints", innocent), "masked");
  const said = repo.tm("save", "-s", "state", `DB_PASSWORD=${PASSWORD} and ${FIGMA} for the ${PASSWORD} shop`);
  includes(said, "was masked");
  includes(repo.tm("context"), innocent, `DB_PASSWORD=[secret] and [secret] for the ${PASSWORD} shop`);
  assert.equal(repo.tm("check"), "No faults found.");
});

scenario("the journal has a prompt without its secret", async (repo) => {
  const talk = new Talk(repo.seed(), "session-1");
  await talk.start();
  await talk.turn(20_000, `Try curl -u admin:${PASSWORD} on staging`);
  includes(repo.tm("search", "staging"), "curl -u admin:[secret] on staging");
  assert.deepEqual(filesWith(repo, PASSWORD), []);
});

scenario("check names the lines that have a secret, and no other line or file", (repo) => {
  const head = '---\ntitle: T\nparentId: main\nfingerprints: {"secret":"9f3a77c19d2e"}\n---\n';
  repo.seed().write(".threadmind/threads/app/menu.md", `${head}- Serve ${PASSWORD}\n`);
  repo.write(".threadmind/threads/app/leak.md", `${head}- ${PASSWORD}\n- ftp://a:${PASSWORD}@b.test\n\n- ${FIGMA}\n`);
  const { findings } = JSON.parse(repo.fails(1, "check", "--json"));
  assert.deepEqual(findings.filter(({ level }) => level === "error").map(({ file, line }) => `${file}:${line}`), [
    ".threadmind/threads/app/leak.md:7",
    ".threadmind/threads/app/leak.md:9",
  ]);
});
