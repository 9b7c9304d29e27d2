import assert from "node:assert/strict";
import { excludes, includes, scenario } from "../support/sandbox.ts";
import { bare } from "../support/saving.ts";

/** Id, title, parent in the tree file, and the parent in front matter where that differs. */
const THREADS = [
  ["main", "Shop", null],
  ["fix-42", "Fix #42: [WIP] a --- b", "main"],
  ["quoted", '"Quoted"', "fix-42", "main"],
  ["", "日本語", "main"],
  ["child", "null", ""],
  ["-2", "Поиск", "child"],
];

function writeOldStore(repo, project = "shop", save = (text) => text) {
  const write = (name, text) => repo.write(`.threadmind/${name}`, save(text));
  write(".gitignore", "config.json\n");
  write(
    `projects/${project}.json`,
    JSON.stringify({ id: project, title: "Shop", systemContext: "Sells.", mode: "solo" }, null, 2),
  );
  write(`stats/${project}.json`, "{}");
  write(
    "config.json",
    JSON.stringify({ activeProjectId: project, activeThreadId: "-2", author: "old-1234", version: 1 }),
  );
  const nodes = Object.fromEntries(THREADS.map(([id, , parentId]) => [id, { parentId, children: [] }]));
  write(`trees/${project}.json`, JSON.stringify({ nodes }, null, 2));
  for (const [i, [id, title, parent, stale]] of THREADS.entries()) {
    const times = `createdAt: 2025-01-0${i + 1}T10:00:00.000Z\nupdatedAt: 2025-02-01T10:00:00.000Z`;
    write(
      `threads/${project}/${id}.md`,
      `---\nid: ${id}\ntitle: ${title}\nparentId: ${stale ?? parent}\nauthor: \n${times}\n---\n\n- About ${title}`,
    );
  }
  repo.commit();
}

const TREE = `main "Shop"
├── fix-42 "Fix #42: [WIP] a --- b"
│   └── quoted ""Quoted""
└── -1 "日本語"
    └── child "null"
        └── -2 "Поиск" ← active`;

const FORMS = {
  "as written": ["shop"],
  "with a BOM and CRLF": ["shop", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  "whose project has the empty id": [""],
};

for (const [form, settings] of Object.entries(FORMS)) {
  scenario(
    `a 0.4 store ${form} opens whole, stays clean when read, and is upgraded by the first write`,
    async (repo) => {
      writeOldStore(repo, ...settings);
      const { call } = await repo.server();
      const everything = async () => {
        assert.equal((await call("thread_list")).replace(/.*\n/, ""), TREE);
        for (const [id, title] of THREADS) {
          includes(await call("context_get", { threadId: id || "-1" }), `- About ${title}\n`);
        }
      };
      await everything();
      includes(
        (await repo.hook("session-start", { source: "startup" })).context,
        "Sells.",
        "About 日本語",
        "Поиск (active)",
      );
      includes(await call("thread_switch", { threadId: "" }), "日本語 (active)");
      repo.tm("switch", "-2");
      await call("thread_switch", { threadId: "-2" });
      await call("stats_show");
      assert.equal(repo.git("status", "--porcelain"), "");

      includes(await call("summary_update", { section: "state", content: "New" }), "Upgraded from the 0.4 format");
      assert.deepEqual([repo.exists(".threadmind/trees"), repo.exists(".threadmind/stats")], [false, false]);
      assert.equal(
        repo.files(".git/threadmind/history").filter((file) => /(?:trees|stats)-\d+\.json$/.test(file)).length,
        2,
      );
      await everything();
      excludes(await call("summary_update", { section: "state", content: "More" }), "Upgraded");
    },
  );
}

scenario("a 0.6 store's quoted values, statuses, French headings and settings are read and kept", (repo) => {
  repo.seed();
  const header =
    'title: "Auth: \\"JWT\\""\nparentId: main\nstatus: done\nbranch: feat/auth\nmergedInto: main\nlabel: x';
  repo.write(".threadmind/threads/app/auth.md", `---\n${header}\n---\n\n## Décisions\n- Jetons\n\n## État\n- Fini\n`);
  repo.write(".threadmind/config.json", JSON.stringify({ branchThreads: { app: { main: "auth" } }, theirs: 1 }));
  includes(repo.tm("tree"), 'auth "Auth: "JWT"" [done] [branch: feat/auth] ← active');
  repo.tm("save", "-s", "decisions", "Cookies");
  includes(bare(repo.read(".threadmind/threads/app/auth.md")), "label: x\n", "## Décisions\n- Jetons\n- Cookies\n");
  repo.tm("switch", "ui");
  assert.equal(JSON.parse(repo.read(".threadmind/config.json")).theirs, 1);
});

scenario("the author comes from the variable, the config file, or git's name and email", (repo) => {
  repo.seed();
  repo.with({ THREADMIND_AUTHOR: "from-variable" }).tm("create", "One");
  repo.write(".threadmind/config.json", '{"author": "from-config"}');
  repo.tm("create", "Two");
  const authors = JSON.parse(repo.tm("tree", "--json")).threads.map(({ author }) => author);
  assert.deepEqual([...new Set(authors)], ["dev-one-eb2b", "from-variable", "from-config"]);
});
