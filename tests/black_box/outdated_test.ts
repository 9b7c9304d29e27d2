import assert from "node:assert/strict";
import { listen } from "../support/recalling.ts";
import { reusable } from "../support/reusable.ts";
import { excludes, includes, scenario, sleep } from "../support/sandbox.ts";

const ITEM = "Totals go through roundHalfUp, since the bank does the same";
const FLAG = "possibly stale: roundHalfUp is gone";
const CODE = "export function roundHalfUp(n) {}\n";

const withItem = reusable((repo, { isCommitted = true } = {}) => {
  repo.init();
  repo.write("src/cart.ts", "export const cart = [];\n");
  repo.commit();
  repo.write("src/cart.ts", CODE, { append: true });
  repo.write("CHANGELOG.md", "- Added roundHalfUp\n");
  if (isCommitted) repo.commit();
  repo.tm("save", "-s", "decisions", ITEM);
});

function commit(repo, files) {
  for (const [file, text] of Object.entries(files)) text ? repo.write(file, text) : repo.git("rm", "-rq", file);
  repo.commit();
}

/** What each reader says is gone, once they are seen to agree. */
function goneIn(repo) {
  const flagsIn = (text) =>
    [...text.matchAll(/possibly stale: (.*?) (?:is|are) gone/g)].map(([, names]) => names).sort();
  const atStart = flagsIn(repo.tm("context", "--start"));
  assert.deepEqual(flagsIn(repo.tm("context")), atStart);
  assert.deepEqual(flagsIn(repo.tm("check")), atStart);
  const { findings } = JSON.parse(repo.tm("review", "--json"));
  assert.equal(findings.filter(({ kind }) => kind === "gone").flatMap(({ items }) => items).length, atStart.length);
  return atStart;
}

for (const isCommitted of [true, false]) {
  const when = isCommitted ? "committed" : "uncommitted";
  scenario(`an item is flagged once a function that was ${when} at its save is deleted, and only then`, (repo) => {
    withItem(repo, { isCommitted });
    assert.deepEqual(goneIn(repo), []);
    repo.commit();
    commit(repo, { "src/cart.ts": `// All new\n${CODE}` });
    assert.deepEqual(goneIn(repo), []);
    commit(repo, { "src/cart.ts": "// Moved\n", "lib/money.ts": CODE });
    assert.deepEqual(goneIn(repo), []);
    repo.write("lib/money.ts", "export function roundHalfUpwards() {}\n");
    assert.deepEqual(goneIn(repo), []);
    repo.commit();
    assert.deepEqual(goneIn(repo), ["roundHalfUp"]);
    commit(repo, { "other.ts": "// Unrelated\n" });
    assert.deepEqual(goneIn(repo), ["roundHalfUp"]);
    commit(repo, { "back/again.ts": CODE });
    assert.deepEqual(goneIn(repo), []);
  });
}

scenario("what was never there, had gone before the save, or is a dead end's, flags nothing", async (repo) => {
  withItem(repo).write("old/parser.ts", "function parseOld() {}\nfunction triedOnce() {}\n");
  repo.commit();
  repo.tm("save", "-s", "dead-ends", "triedOnce in old/parser.ts is too slow");
  repo.git("rm", "-rq", "old");
  repo.tm("save", "-s", "decisions", "parseOld and old/parser.ts went, for Node.js and its readFileSync");
  // A commit's time is in whole seconds.
  await sleep(1_100);
  repo.commit();
  repo.tm("save", "-s", "decisions", "--path", "old/parser.ts", "Nothing replaces parseOld");
  commit(repo, { "src/cart.ts": `${CODE}// More\n` });
  assert.deepEqual(goneIn(repo), []);
});

scenario("a file that is named without its folder may move, and one of many paths may go", (repo) => {
  const files = ["a.ts", "b.ts", "c.ts"];
  withItem(repo);
  commit(repo, Object.fromEntries([...files, "conf/flags.yaml"].map((file) => [file, `// ${file}\n`])));
  repo.tm("save", "-s", "decisions", "Feature flags live in flags.yaml");
  repo.tm("save", "-s", "decisions", ...files.flatMap((file) => ["--path", file]), "Modules have one export");
  commit(repo, { "conf": "", "etc/flags.yaml": "moved: true\n", "a.ts": "" });
  assert.deepEqual(goneIn(repo), []);
  commit(repo, { "etc": "", "b.ts": "" });
  assert.deepEqual(goneIn(repo), ["a.ts, b.ts", "flags.yaml"]);
});

scenario("an item that was written by hand is judged by the history of its paths", (repo) => {
  repo.init();
  commit(repo, { "src/cart.ts": CODE });
  const details = JSON.stringify({ at: "2020-01-01", paths: ["src/cart.ts"] });
  repo.write(".threadmind/threads/app/main.md", `\n## Decisions\n\n- ${ITEM} <!-- tm ${details} -->\n`, {
    append: true,
  });
  assert.deepEqual(goneIn(repo), []);
  commit(repo, { "src/cart.ts": "// Empty\n" });
  assert.deepEqual(goneIn(repo), ["roundHalfUp"]);
});

scenario("recall and a shallow clone show the flag too, and saving the item again ends it", async (repo) => {
  withItem(repo).commit();
  commit(repo, { "src/cart.ts": "// Empty\n" });
  repo.git("clone", "-q", "--depth=1", "--no-local", ".", "../shallow");
  assert.deepEqual(goneIn(repo.at("../shallow")), ["roundHalfUp"]);
  const talk = await listen(repo);
  includes(talk.start, `${ITEM} [${FLAG}]`);
  await talk.hook("delegate", { tool_use_id: "t1", tool_input: { prompt: "Check how the bank rounds totals" } });
  includes(await talk.hook("subagent-start", { agent_id: "a1", agent_type: "general-purpose" }), `${FLAG}] ${ITEM}`);
  repo.tm("save", "-s", "decisions", `${ITEM} [${FLAG}]`);
  assert.deepEqual(goneIn(repo), []);
  assert.equal(repo.tm("context").split(ITEM).length, 2);
});

scenario("no hook waits for a slow search, and a later one has its answer", async (repo) => {
  withItem(repo).commit();
  commit(repo, { "src/cart.ts": "// Empty\n" });
  const git = repo.exec("sh", "-c", "command -v git").out.trim();
  const [gate, log] = [repo.file("../gate"), repo.file("../log")];
  const wait = `while [ ! -e '${gate}' ]; do sleep 0.1 >/dev/null 2>&1; done; echo searched >> '${log}'`;
  repo.write("../slow/git", `#!/bin/sh\ncase "$*" in *grep*"(literal). "*) ${wait};; esac\nexec '${git}' "$@"\n`, {
    mode: 0o755,
  });
  const slow = repo.with({ PATH: `${repo.file("../slow")}:${repo.env.PATH}` });
  const server = await slow.server();
  let n = 0;
  const start = async () =>
    (await server.hook("session-start", { session_id: `session-${n++}`, cwd: repo.path, source: "startup" })).context;
  for (const context of [await start(), await start()]) {
    includes(context, ITEM);
    excludes(context, "stale");
  }
  repo.write(gate, "");
  while (n < 100 && !(await start()).includes(FLAG)) await sleep(200);
  includes(await start(), FLAG);
  assert.equal(repo.read(log), "searched\n");
}, { ignore: Deno.env.has("IS_STAND_IN") });

scenario("while git fails, nothing is taken for gone", (repo) => {
  withItem(repo).commit();
  repo.write("../broken/git", "#!/bin/sh\necho 'fatal: out of order' >&2; exit 128\n", { mode: 0o755 });
  const context = repo.with({ PATH: `${repo.file("../broken")}:${repo.env.PATH}` }).tm("context");
  includes(context, ITEM);
  excludes(context, "stale");
});

scenario("a file that was only renamed, even twice, flags just an item whose words have its old name", (repo) => {
  withItem(repo).tm("save", "-s", "decisions", "--path", "src/cart.ts", "Baskets are kept for a week");
  repo.tm("save", "-s", "decisions", "Discounts belong in src/cart.ts");
  for (const move of [["src", "shop"], ["shop/cart.ts", "shop/basket.ts"]]) {
    repo.git("mv", ...move);
    repo.commit();
  }
  excludes(repo.tm("context"), "for a week [");
  includes(repo.tm("context"), "belong in src/cart.ts [possibly stale: src/cart.ts is gone]");
  includes(repo.tm("review"), "src/cart.ts is now shop/basket.ts", "--path shop/basket.ts -- 'Baskets are kept");
});

scenario("git's colours, its submodules and a scratch file change no flag", (repo) => {
  for (const [name, value] of [["color.grep", "always"], ["color.diff", "always"], ["submodule.recurse", "true"]]) {
    repo.git("config", name, value);
  }
  withItem(repo, { isCommitted: false }).commit();
  repo.write("a_scratch.js", CODE);
  repo.tm("save", "-s", "decisions", "Taxes go through roundHalfUp too");
  Deno.removeSync(repo.file("a_scratch.js"));
  assert.deepEqual(goneIn(repo), []);
  commit(repo, { "src/cart.ts": "// Empty\n" });
  assert.deepEqual(goneIn(repo), ["roundHalfUp", "roundHalfUp"]);
});

scenario("what is being brought back isn't taken for gone", (repo) => {
  repo.init();
  commit(repo, { "src/old.ts": CODE });
  commit(repo, { "src/old.ts": "" });
  repo.write("src/old.ts", CODE);
  repo.tm("save", "-s", "decisions", "We need roundHalfUp in src/old.ts after all");
  repo.tm("save", "-s", "decisions", "--path", "src/old.ts", "Rounding stays in one place");
  assert.deepEqual(goneIn(repo), []);
  repo.commit();
  assert.deepEqual(goneIn(repo), []);
  commit(repo, { "src/old.ts": "" });
  assert.deepEqual(goneIn(repo), ["src/old.ts"]);
});

scenario("a name isn't gone while a folder or a file of code is called that", (repo) => {
  repo.init();
  commit(repo, { "build.sh": "make -C lib_unwind\n", "lib_unwind/Makefile": "all:\n", "doc/lib_unwind.md": "How\n" });
  repo.tm("save", "-s", "decisions", "Exceptions need lib_unwind");
  commit(repo, { "build.sh": "make -C lib*\n" });
  assert.deepEqual(goneIn(repo), []);
  commit(repo, { "lib_unwind": "" });
  assert.deepEqual(goneIn(repo), ["lib_unwind"]);
  commit(repo, { "xen/lib_unwind.c": "int n;\n" });
  assert.deepEqual(goneIn(repo), []);
});

scenario("a file that is moved and mostly rewritten is renamed, and an unrelated one of its name is not", (repo) => {
  const lines = (word, count) => Array.from({ length: count }, (_, i) => `const ${word}${i} = ${i};\n`).join("");
  repo.init();
  const files = { "old/store.ts": lines("kept", 30), "old/index.ts": lines("cart", 30), "a.ts": lines("some", 30) };
  commit(repo, files);
  for (const file of Object.keys(files)) repo.tm("save", "-s", "decisions", "--path", file, `Item ${files[file][6]}`);
  commit(repo, {
    "old": "",
    "a.ts": "",
    "new/store.ts": lines("kept", 10) + lines("anew", 20),
    "new/index.ts": lines("mail", 30),
    "b.ts": lines("some", 10) + lines("else", 20),
  });
  assert.deepEqual(goneIn(repo), ["a.ts", "old/index.ts"]);
  includes(repo.tm("review"), "old/store.ts is now new/store.ts");
});

scenario("another thread's item is flagged by every reader where it holds, and by none elsewhere", (repo) => {
  repo.init();
  commit(repo, { "src/cart.ts": CODE });
  repo.git("switch", "-qc", "totals");
  repo.tm("create", "Totals");
  repo.tm("save", "-s", "decisions", ITEM);
  commit(repo, { "src/cart.ts": "// Empty\n" });
  assert.deepEqual(goneIn(repo), ["roundHalfUp"]);
  repo.tm("switch", "main");
  assert.deepEqual(goneIn(repo), []);
  repo.git("switch", "-q", "main");
  repo.git("merge", "-q", "--no-ff", "-m", "Merge", "totals");
  assert.deepEqual(goneIn(repo), ["roundHalfUp"]);
});
