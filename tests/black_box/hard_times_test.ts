import assert from "node:assert/strict";
import * as fc from "fast-check";
import { mountScenario, withMounts } from "../support/mounts.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";
import { Talk } from "../support/transcript.ts";

const SAVE = ["save", "-s", "decisions"];

mountScenario("on a full disk a save is refused clearly, the memory still loads, and nothing is lost", (repo) => {
  repo.seed().at("../small");
  const out = withMounts(
    repo,
    `mount -t tmpfs -o size=2m none ../small && cp -a . ../small && cd ../small
    cat /dev/zero > filler; "$TM" save -s decisions "Too late"; echo "exit $?"
    echo '{"session_id":"session-1"}' | "$TM" hook session-start
    echo '{"session_id":"session-1","prompt":"tm:remember Be brief"}' | "$TM" hook user-prompt; rm filler; echo "[$(git status --porcelain)]"
    "$TM" save -s decisions "In time"`,
  );
  includes(out, "The disk is full", "exit 1", "REST, not GraphQL", "[]", "Saved to api");
  includes(out, '"decision":"block","reason":"The disk is full');
});

mountScenario("a read-only repository still gives its memory, and refuses a save clearly", (repo) => {
  const out = withMounts(
    repo.seed(),
    `mount --bind . . && mount -o remount,bind,ro "$PWD" && cd "$PWD"
    "$TM" save -s decisions "Too late"; echo "exit $?"; echo '{"session_id":"session-1"}' | "$TM" hook session-start; "$TM" search sqlite`,
  );
  includes(out, "can't be written", "exit 1", "REST, not GraphQL", "thread main, decisions");
});

mountScenario(
  "in an agent's sandbox, where .git is read-only, a save points to the tool and a read is quiet",
  (repo) => {
    const out = withMounts(
      repo.seed().with({ CODEX_THREAD_ID: "one" }),
      `mount --bind .git .git && mount -o remount,bind,ro "$PWD/.git"
    "$TM" save -s decisions "Too late"; echo "exit $?"; "$TM" items`,
    );
    includes(out, "memory_save", "exit 1", "REST, not GraphQL");
    excludes(out, "permissions", "lock");
  },
);

scenario("whatever is in the local state, the memory loads and saves work", async (repo) => {
  const talk = new Talk(repo.seed());
  for (
    const junk of ["", "\0\0\0", "[]", '{"id":"session-1","work":7,"parked":[null,{"trail":[]}],"listings":[1,null]}']
  ) {
    await talk.start();
    await talk.turn(20_000);
    await talk.edit("a.ts");
    for (const file of repo.files(".git/threadmind")) repo.write(file, junk);
    includes((await talk.start("compact")).context, "REST, not GraphQL");
    includes(repo.tm(...SAVE, `Item ${junk.length}`), "Saved to api");
    includes(repo.tm("search", "REST"), "thread api");
  }
  includes(repo.tm("history"), "(current)");
});

scenario("with the clock set back, a save counts and a hand-off is still given", async (repo) => {
  const file = ".threadmind/threads/app/api.md";
  repo.seed().write(file, repo.read(file).replace(/(At: )2\d+/g, "$12999"));
  const talk = new Talk(repo.with({ CLAUDE_PID: "4190000" }));
  await talk.turn(20_000, "From the future");
  await talk.edit("a.ts");
  const state = ".git/threadmind/conversations/session-1.json";
  repo.write(state, repo.read(state).replace(/"at":1/g, '"at":9'));
  includes(await talk.status(), "saved just now");
  repo.git("switch", "-qc", "feature");
  repo.tm(...SAVE, "After");
  repo.git("switch", "-q", "main");
  includes(repo.tm("context"), "- After", "From the future");
});

scenario("without git, the branch is still followed and every save is kept", (repo) => {
  const bare = repo.seed().with({ PATH: repo.at("../empty").path });
  repo.git("switch", "-qc", "feature");
  includes(bare.tm("create", "Feature"), "linked to branch feature");
  for (const text of ["One", "Two"]) bare.tm(...SAVE, "-t", "main", "--path", "README.md", text);
  includes(bare.tm("context"), "- One\n- Two");
  includes(bare.tm("check"), "warning", "Git");
  includes(bare.fails(1, "diff"), "Git can't say");
}, { ignore: Deno.build.os === "windows" });

scenario("a repository with no commit works", (repo) => {
  const fresh = repo.at("../fresh");
  fresh.git("init", "-q");
  fresh.write("a.ts", "x");
  fresh.init("--team");
  for (const text of ["One", "Two"]) fresh.tm(...SAVE, "--path", "a.ts", text);
  includes(fresh.tm("diff"), "main (new)", "+ decisions: Two");
  assert.deepEqual([fresh.tm("check"), fresh.files(".threadmind/notes").length], ["No faults found.", 2]);
});

scenario("a save in the middle of a rebase is kept, and doesn't get in its way", async (repo) => {
  repo.seed().git("switch", "-qc", "feature");
  repo.tm("create", "Feature");
  repo.write("README.md", "Theirs");
  repo.commit();
  repo.tm(...SAVE, "Before the rebase");
  repo.commit();
  const server = await repo.server();
  const talk = new Talk(repo, "session-1", server);
  await talk.start();
  repo.git("switch", "-q", "main");
  repo.write("README.md", "Ours");
  repo.commit();
  assert.equal(repo.exec("git", "rebase", "main", "feature").code, 1);
  includes(
    await server.callAs(talk.who, "summary_update", { section: "decisions", content: "During it" }),
    "Saved to feature",
  );
  repo.git("add", "README.md");
  repo.git("-c", "core.editor=true", "rebase", "--continue");
  includes(repo.tm("context"), "- Before the rebase\n- During it");
});

scenario("a server killed mid-conversation is replaced with nothing forgotten", async (repo) => {
  const first = await repo.seed().server();
  const talk = new Talk(repo, "session-1", first);
  await first.callAs(talk.who, "thread_switch", { threadId: "ui" });
  repo.tm("switch", "api");
  await talk.turn(20_000, "Paint it");
  await talk.turn(60_000);
  first.child.kill("SIGKILL");
  repo.write(".git/threadmind/conversations/session-1.json", '\n{"id":"session-1","thread":"a', { append: true });
  talk.via = await repo.server();
  includes((await talk.turn(75_000)).context, "~55k tokens unsaved in thread ui");
  includes((await talk.start("compact")).context, 'Latest request: "Paint it"', "» Paint it");
});

scenario("no hook fails, whatever its fields hold", async (repo) => {
  const { hook } = await repo.seed().server();
  const keys = [
    "source",
    "prompt",
    "prompt_id",
    "agent_id",
    "tool_input",
    "tool_response",
    "command",
    "file_path",
    "tool_use_id",
    "background_tasks",
    "compact_summary",
    "custom_instructions",
    "context_window",
    "context_tokens",
    "reason",
    "session_id",
    "tokens",
    "columns",
  ];
  const events = [
    "session-start",
    "user-prompt",
    "tool-call",
    "file-edited",
    "branch-check",
    "stop",
    "pre-compact",
    "post-compact",
    "session-end",
    "mod-status",
    "mod-tree",
  ];
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.json({ maxDepth: 2 }),
    fc.string({ unit: "binary" }),
    fc.constantFrom("compact", "clear", "resume", "README.md/x", "x".repeat(300), '[null,{"id":7}]'),
  );
  const call = fc.tuple(fc.constantFrom(...events), fc.dictionary(fc.constantFrom(...keys), value));
  for (const [event, fields] of await fc.sample(call, { seed: 8, numRuns: 600 })) {
    excludes((await hook(event, fields)).out, "could not load");
  }
  assert.equal(repo.exists(".git/threadmind/failures.log") && repo.read(".git/threadmind/failures.log"), false);
  assert.equal(repo.git("status", "--porcelain"), "");
});
