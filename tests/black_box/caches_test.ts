import assert from "node:assert/strict";
import { edit } from "../support/answers.ts";
import { branchWith, mergeBranch, project, startIn } from "../support/branches.ts";
import { listen } from "../support/recalling.ts";
import { excludes, includes, scenario, sleep } from "../support/sandbox.ts";
import { threadFile } from "../support/saving.ts";

const CACHES = ".git/threadmind/cache";

/** A memory that uses every cache: a landed thread, another branch's rule, and a stale item. */
function variedMemory(repo) {
  project(repo).tm("save", "-s", "decisions", "--path", "README.md", "The readme stays brief");
  repo.commit();
  branchWith(repo, "hooks", "## Decisions\n- Webhooks are signed with HMAC");
  mergeBranch(repo, "hooks");
  repo.git("switch", "-qc", "style");
  repo.tm("save", "-t", "main", "-s", "constraints", "Indent with blanks");
  repo.commit();
  repo.git("switch", "-q", "main");
  repo.git("rm", "-q", "README.md");
  repo.commit();
}

async function statusLine(folder) {
  return (await folder.pipe(JSON.stringify({ session_id: "status", cwd: folder.path }), "status-line")).out;
}

scenario("deleting or damaging any cache changes no answer", async (repo) => {
  variedMemory(repo);
  const readers = [
    () => startIn(repo),
    () => repo.tm("why", "webhooks", "signed"),
    async () => (await statusLine(repo)).replace(/saved .*/, ""),
  ];
  const expected = [];
  for (const read of readers) expected.push(await read());
  includes(expected.join(), "HMAC", "Indent with blanks", "possibly stale", "🧵 main");

  const withBytes = (change) => (path) => Deno.writeFileSync(path, change(Deno.readFileSync(path)));
  const damages = {
    deleted: (path) => Deno.removeSync(path),
    emptied: withBytes((bytes) => bytes.subarray(0, 0)),
    cut: withBytes((bytes) => bytes.subarray(0, -8)),
    // Letters for letters, so that it is still JSON of the same length.
    altered: withBytes((bytes) => bytes.map((byte, i) => i > 40 && byte === 0x69 ? 0x6f : byte)),
    "made a folder": (path) => (Deno.removeSync(path), Deno.mkdirSync(path)),
  };
  for (const [name, damage] of Object.entries(damages)) {
    for (const [i, read] of readers.entries()) {
      assert.ok(repo.files(CACHES).length > 2);
      for (const file of repo.files(CACHES)) damage(repo.file(file));
      assert.equal(await read(), expected[i], name);
    }
  }
});

scenario("edits in place, checkouts and resets show at once, however quickly they follow each other", async (repo) => {
  variedMemory(repo);
  const { server } = await listen(repo);
  for (let round = 0; round < 10; round++) {
    for (const thread of ["main", "hooks"]) {
      // The same size, and the same time as far as an editor can keep it.
      const { mtime } = Deno.statSync(repo.file(threadFile(thread)));
      edit(
        repo,
        threadFile(thread),
        (text) => text.replace(/SQL\w{3}|HMAC|MAC\d/, (old) => `${old.length > 4 ? "SQLit" : "MAC"}${round}`),
      );
      Deno.utimeSync(repo.file(threadFile(thread)), mtime, mtime);
      includes(await server.call("context_get"), thread === "main" ? `SQLit${round}` : `MAC${round}`);
    }
  }
  includes(await startIn(repo), "SQLit9", "MAC9");
  repo.commit();
  const moves = [
    [["reset", "-q", "--hard", "HEAD~1"], "HMAC", "MAC9"],
    [["reset", "-q", "--hard", "HEAD@{1}"], "MAC9", "HMAC"],
    [["checkout", "-q", "HEAD~1", "--", ".threadmind"], "HMAC", "MAC9"],
    [["reset", "-q", "--soft", "HEAD~3"], "SQLite", "HMAC"],
  ];
  for (const [args, present, absent] of moves) {
    repo.git(...args);
    for (const context of [await server.call("context_get"), await startIn(repo)]) {
      includes(context, present);
      excludes(context, absent);
    }
  }
  // Deno 1.41 doesn't give the time that an editor can't put back.
}, { ignore: Deno.env.has("IS_STAND_IN") });

scenario("among hundreds of threads, an edit in place reaches a start, a prompt and the status line", async (repo) => {
  project(repo);
  for (let i = 0; i < 320; i++) {
    repo.write(threadFile(`t${i}`), `---\nbranch: b${i}\n---\n\n## Decisions\n\n- Choice ${i}\n`);
  }
  repo.commit();
  const { prompt } = await listen(repo);
  assert.equal(await prompt("Go on"), "");
  repo.write(threadFile("t7"), "\n## Constraints\n\n- Never page anyone at night\n", { append: true });
  includes(await prompt("Go on"), "Never page anyone");
  edit(repo, threadFile("t7"), (text) => text.replace("night", "lunch"));
  includes(await startIn(repo), "at lunch");
  includes(await statusLine(repo), "saved ");
  edit(repo, threadFile("main"), (text) => text.replace(/## Decisions[^]*/, ""));
  includes(await statusLine(repo), "no summary yet");
});

scenario("a status line that is drawn again needs no catalog, and follows every change at once", async (repo) => {
  repo.seed();
  const inApi = (change) => () => edit(repo, threadFile("api"), change);
  const note = "---\nauthor: bo\ntime: 2099-01-01T00:00:00.000Z\nstatus: abandoned\n---\n";
  const changes = [
    [() => {}, /^🧵 api · main · saved/],
    [inApi((text) => text.replace(/## Decisions[^]*/, "")), /^🧵 api · main · no summary yet/],
    [inApi((text) => text.replace("title:", "status: done\ntitle:")), /^🧵 api \[done\]/],
    [inApi((text) => text.replace("status: done", "status: [one")), /^🧵 api \[damaged\]/],
    [() => repo.git("checkout", "-q", "."), /^🧵 api · main · saved/],
    [() => repo.write(".threadmind/notes/app/api.20990101T000000000Z-0000.md", note), /^🧵 api \[abandoned\]/],
    [() => repo.git("clean", "-qfd"), /^🧵 api · main/],
    [() => repo.git("switch", "-qc", "other"), /^🧵 api · other/],
    [() => repo.git("switch", "-q", "--detach"), /^🧵 api · saved/],
    [() => repo.git("switch", "-q", "main"), /^🧵 api · main/],
    [() => Deno.removeSync(repo.file(threadFile("api"))), /^🧵 main · main/],
  ];
  const catalogs = () => repo.files(CACHES).filter((file) => file.includes("/catalog-"));
  for (const [change, expected] of changes) {
    change();
    assert.match(await statusLine(repo), expected);
    assert.equal(catalogs().length, 1);
    Deno.removeSync(repo.file(catalogs()[0]));
    assert.match(await statusLine(repo), expected);
    assert.deepEqual(catalogs(), []);
  }
  repo.write(".threadmind/projects/app.json", '{ "formatVersion": 2 }');
  assert.equal(await statusLine(repo), "");
});

scenario("what is worked out just after a save or a commit is stored, and not worked out again", async (repo) => {
  variedMemory(repo);
  const { server } = await listen(repo);
  const written = () => repo.files(CACHES).map((file) => Deno.statSync(repo.file(file)).mtime.getTime());
  await server.call("summary_update", { section: "decisions", content: "Queues are drained at night" });
  repo.commit();
  const states = new Set();
  for (let i = 0; i < 4; i++) {
    includes(await server.call("context_get"), "drained at night");
    states.add(written().join());
  }
  // The catalog is stored once more if its files have become two seconds old meanwhile.
  assert.ok(states.size <= 2);
});

scenario("a hook stops reading files that had only just changed, and still sees the next edit", async (repo) => {
  project(repo).tm("save", "-s", "decisions", "Queues are drained at night");
  await startIn(repo);
  const isAnyRead = () => repo.files(CACHES).some((file) => repo.read(file).includes('"isRacy":true'));
  await sleep(2_100);
  await startIn(repo);
  assert.equal(isAnyRead(), false);
  edit(repo, threadFile("main"), (text) => text.replace("night", "lunch"));
  includes(await startIn(repo), "at lunch");
  assert.equal(isAnyRead(), true);
});

scenario("what is worked out while git fails is not kept", async (repo) => {
  const config = repo.read(".git/config");
  project(repo).tm("save", "-s", "decisions", "--path", "README.md", "The readme stays brief");
  repo.commit();
  repo.git("rm", "-q", "README.md");
  repo.commit();
  repo.git("switch", "-qc", "style");
  repo.tm("save", "-t", "main", "-s", "constraints", "Indent with blanks");
  repo.commit();
  repo.git("switch", "-q", "main");
  repo.write(".git/config", `${config}[broken`);
  includes(await startIn(repo), "Git failed");
  repo.write(".git/config", config);
  includes(await startIn(repo), "Indent with blanks", "possibly stale");
});
