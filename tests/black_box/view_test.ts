import assert from "node:assert/strict";
import { mountScenario, withMounts } from "../support/mounts.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";
import { cloneOf } from "../support/team.ts";

const PAGE = ".git/threadmind/cache/page/memory.html";

const dataIn = (html) => JSON.parse(/id="data">(.*)<\/script>/.exec(html)[1]);
const modeOf = (folder, file) => Deno.statSync(folder.file(file)).mode & 0o777;

function written(repo, ...flags) {
  repo.tm("view", "--out", "../out.html", ...flags);
  return repo.read("../out.html");
}

/** With only git and this script as programs, so that no real browser starts. */
function withOpener(repo, script) {
  const bin = repo.at(Deno.makeTempDirSync({ dir: repo.sandbox.dir }));
  Deno.symlinkSync(repo.exec("sh", "-c", "command -v git").out, bin.file("git"));
  for (const name of script ? ["xdg-open", "open"] : []) bin.write(name, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return repo.with({ PATH: bin.path });
}

function memoryBeside(repo, name, rule) {
  const other = repo.at(`../${name}`);
  other.git("init", "-q");
  other.tm("init", "Other");
  other.tm("save", "-s", "constraints", rule);
}

scenario("view opens a private page, which git doesn't see and forget erases", (repo) => {
  repo.seed().tm("save", "-s", "constraints", "--for", "me", "Answer me in German");
  const said = withOpener(repo, `printf %s "$1" > ../opened`).tm("view");
  assert.equal(said, `Opened ${repo.file(PAGE)}`);
  assert.equal(repo.read("../opened"), repo.file(PAGE));
  includes(repo.read(PAGE), "Use SQLite", "Answer me in German");
  assert.equal(modeOf(repo, PAGE), 0o600);
  assert.equal(repo.git("status", "--porcelain"), "");
  repo.tm("forget", "--yes");
  assert.equal(repo.exists(PAGE), false);
});

scenario("with no opener, or one that fails, view gives the page's path", (repo) => {
  repo.seed();
  for (const script of [undefined, "exit 3"]) {
    assert.equal(withOpener(repo, script).tm("view"), `Open this file in a browser: ${repo.file(PAGE)}`);
  }
});

scenario("view doesn't wait for an opener that runs as long as its browser, and leaves it running", (repo) => {
  withOpener(repo.seed(), "echo $$ > ../pid; exec /bin/sleep 600").tm("view");
  const pid = Number(repo.read("../pid"));
  assert.ok(pid > 0);
  Deno.kill(pid);
});

scenario("--out only writes the page, which has the items that `items --all` lists", (repo) => {
  repo.seed().tm("save", "-s", "decisions", "--supersedes", "REST, not GraphQL", "GraphQL after all");
  repo.tm("save", "-t", "main", "--remove", "Use SQLite");
  withOpener(repo, ": > ../opened").tm("view", "--out", "../out.html", "--personal");
  assert.deepEqual([repo.exists("../opened"), repo.exists(PAGE)], [false, false]);
  const facts = (items) => items.map(({ id, kind, state, thread }) => [id, kind, state, thread].join()).sort();
  const { items } = dataIn(repo.read("../out.html"));
  assert.deepEqual(facts(items), facts(JSON.parse(repo.tm("items", "--all", "--json"))));
  assert.deepEqual(items.filter(({ retract }) => !retract).map(({ state }) => state).sort(), [
    "superseded",
    "withdrawn",
  ]);
});

scenario("--out leaves out all that is personal, and the findings that quote it, unless asked", async (repo) => {
  repo.seed();
  memoryBeside(repo, "company", "Deploy only from the trunk");
  memoryBeside(repo, "diary", "Water the ferns on Fridays");
  repo.tm("include", "../company");
  repo.tm("include", "../diary", "--for", "me");
  repo.tm("save", "-s", "constraints", "--for", "me", "Always log emails");
  repo.tm("save", "-s", "constraints", "--for", "me-everywhere", "Answer me in German");
  repo.tm("save", "-s", "decisions", "I am interviewing elsewhere");
  repo.tm("save", "--remove", "I am interviewing elsewhere");
  repo.tm("save", "## Decisions\n- REST, not GraphQL\n- Invoices are archived\n- Invoices are not archived");
  for (const session_id of ["first", "second", "third"]) {
    await repo.hook("user-prompt", { session_id, prompt: "Never use semicolons in the billing scripts." });
  }
  const personal = ["ferns", "diary", "Always log", "German", "interviewing", "semicolons", "user's own"];

  const whole = written(repo, "--personal");
  includes(whole, ...personal);
  assert.equal(modeOf(repo, "../out.html"), 0o600);
  assert.deepEqual(dataIn(whole).findings.map(({ kind }) => kind), ["contradiction", "contradiction", "instruction"]);

  const shared = written(repo);
  excludes(shared, ...personal, repo.sandbox.dir);
  const { items, findings } = dataIn(shared);
  assert.deepEqual(findings.map(({ quotes }) => quotes[0].text), ["Invoices are archived"]);
  // An included memory is read-only.
  assert.equal(items.find(({ text }) => text === "Deploy only from the trunk").retract, undefined);
});

scenario("a page that can't be written is an error that names the file", (repo) => {
  repo.seed();
  includes(repo.fails(1, "view", "--out", "no/such.html"), "can't be written to no/such.html", "folder doesn't exist");
  includes(repo.fails(1, "view", "--out", ".threadmind"), "can't be written to .threadmind");
  includes(repo.fails(2, "view", "--out", ""), "name the file");
  repo.write(".git/threadmind/cache/page", "");
  includes(withOpener(repo).fails(1, "view"), "can't be written", "--out");
});

scenario("outside a project, view shows the user's own memory and leaves no file there", (repo) => {
  const elsewhere = withOpener(repo.at("../elsewhere"));
  includes(elsewhere.fails(1, "view"), "There is no ThreadMind project here");
  repo.seed().tm("save", "-s", "constraints", "--for", "me-everywhere", "Answer me in German");
  const path = elsewhere.tm("view").replace(/^.*: /, "");
  includes(elsewhere.read(path), "Answer me in German");
  assert.deepEqual(elsewhere.files(), []);
});

scenario("a damaged thread is warned of, and marked in the tree", (repo) => {
  repo.seed().write(".threadmind/threads/app/ui.md", "---\nid: ui\n");
  includes(repo.tm("view", "--out", "../out.html"), "ui.md", "Wrote");
  assert.equal(dataIn(repo.read("../out.html")).threads.find(({ id }) => id === "ui").status, "damaged");
});

mountScenario("a page that a full disk cuts short is an error", (repo) => {
  const said = withMounts(
    repo.seed(),
    "mkdir small; mount -t tmpfs -o size=4k none small; $TM view --out small/a.html",
  );
  includes(said, "can't be written to small/a.html");
});

scenario("in team mode the page offers to retract what is the team's, and nothing of a teammate's thread", (repo) => {
  const { items } = dataIn(written(cloneOf(repo.seed("--team"), "bo")));
  const offerFor = (words) => items.find(({ text }) => text.includes(words)).retract;
  assert.match(offerFor("Use SQLite"), /^threadmind retract \w{7}$/);
  assert.equal(offerFor("GraphQL"), undefined);
});
