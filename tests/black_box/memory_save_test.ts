import assert from "node:assert/strict";
import { assertClean, mergeBranch, project, startIn } from "../support/branches.ts";
import { excludes, includes, includesOnce, scenario } from "../support/sandbox.ts";
import { converse, detailsOf, storeOf, summaryIn } from "../support/saving.ts";
import { Talk } from "../support/transcript.ts";

const DECISION = { kind: "decision", text: "Page by cursor, since offsets skip rows" };
const FOR_TASK = { kind: "rule", text: "Don't touch the tests in this pull request", for: "task" };
const FOR_ME = { kind: "rule", text: "Never run the tests on my laptop", for: "me" };
const EVERYWHERE = { kind: "rule", text: "Answer me in German", for: "me-everywhere" };

const itemsIn = (repo) => JSON.parse(repo.tm("items", "--json"));

scenario("one call saves for every audience, and only the team's item lands", async (repo) => {
  project(repo).git("switch", "-qc", "pager");
  const { start, call, prompt } = await converse(repo);
  excludes(start, "no thread");
  const reply = await call("memory_save", { items: [DECISION, FOR_TASK, FOR_ME, EVERYWHERE] });
  includes(reply, "Created thread pager", "Saved to pager: 2 items added.", "Saved to the user's own memory: 1 item");
  assert.equal((await prompt()).context, undefined);
  includesOnce(await startIn(repo), DECISION.text, FOR_TASK.text, FOR_ME.text, EVERYWHERE.text);

  repo.commit();
  mergeBranch(repo, "pager");
  const after = await startIn(repo);
  includes(after, DECISION.text, FOR_ME.text, EVERYWHERE.text);
  excludes(after, FOR_TASK.text);
});

scenario("each kind goes to its section, with its details", async (repo) => {
  repo.write("src/pager.ts", "");
  const { call } = await converse(project(repo));
  const kinds = ["decision", "rule", "dead-end", "status", "question", "next-step"];
  const details = { findBy: "rows are missing", paths: ["src/pager.ts"], until: "2999-01-02" };
  await call("memory_save", {
    items: [...kinds.map((kind) => ({ kind, text: `A ${kind}` })), { ...DECISION, ...details }],
  });
  assert.equal(
    summaryIn(repo, "main").replace(/\n+/g, " "),
    `## Decisions - Use SQLite - A decision - ${DECISION.text} ## Constraints - A rule ## Dead ends - A dead-end ` +
      "## State - A status ## Open questions - A question ## Next steps - A next-step",
  );
  const { findBy, paths, until } = detailsOf(repo, "main", DECISION.text);
  assert.deepEqual({ findBy, paths, until }, details);
  assert.equal(detailsOf(repo, "main", "A decision").findBy, undefined);
  includes(repo.tm("search", "missing rows"), DECISION.text);
});

scenario("a wrong kind, date, id or audience names its item and the cure, and nothing is saved", async (repo) => {
  project(repo).git("switch", "-qc", "pager");
  const { refused } = await repo.server();
  const before = storeOf(repo);
  const faults = [
    [{ kind: "thought" }, "Use one of decision, rule, dead-end"],
    [{ until: "next Friday" }, "YYYY-MM-DD"],
    [{ until: "2027-02-30" }, "YYYY-MM-DD"],
    [{ supersedes: ["a1b2c3"] }, "a1b2c3"],
    [{ for: "everyone" }, "Use one of team, task, me, me-everywhere"],
    [{ paths: ["../elsewhere"] }, "../elsewhere"],
    [{ reason: "It is faster" }, "An item has kind, text"],
    [{ for: "me", supersedes: ["Use SQLite"] }, "team"],
  ];
  for (const [fault, cure] of faults) {
    const items = [DECISION, FOR_ME, EVERYWHERE, FOR_TASK, { kind: "decision", text: "Use Postgres", ...fault }];
    includes(await refused("memory_save", { items }), 'Item 5 ("Use Postgres")', cure);
    assert.deepEqual(storeOf(repo), before);
    assert.deepEqual(itemsIn(repo).map(({ text }) => text), ["Use SQLite"]);
  }
  includes(await refused("memory_save", { items: [] }), "nothing to save");
});

scenario("the forms that a careless model sends are understood", async (repo) => {
  const { call } = await project(repo).server();
  const empty = { findBy: "", for: "", paths: [], supersedes: [""], until: null };
  const forms = [
    ["rule", (text) => ({ items: { kind: "rule", text } })],
    ["rule", (text) => ({ kind: "Constraints", text })],
    ["rule", (text) => ({ items: JSON.stringify([{ kind: "constraint", text }]) })],
    ["dead-end", (text) => ({ items: [{ kind: "## Dead ends", text, ...empty }, { kind: "", text: " " }] })],
    ["dead-end", (text) => ({ items: [{ kind: "trap", text: `- ${text}`, find_by: ["slow", "hangs"] }] })],
    ["next-step", (text) => ({ kind: "next_steps", items: [text] })],
    ["question", (text) => ({ section: "open-questions", content: text })],
    ["decision", (text) => ({ items: [{ type: "DECISION", text, for: "Team", paths: "README.md" }] })],
  ];
  for (const [i, [kind, form]] of forms.entries()) {
    includes(await call("memory_save", form(`Form ${i}`)), "1 item added");
    assert.equal(itemsIn(repo).find(({ text }) => text === `Form ${i}`).kind, kind);
  }
  const text = "One item\n\n## Constraints\n\nthough it has a heading";
  includes(await call("memory_save", { kind: "decision", text }), "1 item added");
});

scenario("a status replaces the one that the conversation was given, and not one that it never saw", async (repo) => {
  project(repo).tm("save", "## Decisions\n- Use SQLite\n## State\n- Begun\n## Next steps\n- Write the pager");
  const { call } = await converse(repo);
  repo.tm("save", "-s", "state", "The build is red");
  await call("memory_save", { items: [{ kind: "status", text: "Half done" }, { kind: "status", text: "Tests pass" }] });
  await call("memory_save", { kind: "next-step", text: "Add the footer" });
  const summary = summaryIn(repo, "main");
  includes(summary, "Half done", "Tests pass", "The build is red", "Add the footer");
  excludes(summary, "Begun", "Write the pager");
});

scenario("a thread-only rule on a branch with no thread ends with the branch", async (repo) => {
  project(repo).git("switch", "-qc", "pager");
  const { save } = await converse(repo);
  includes(await save({ section: "constraints", content: FOR_TASK.text, threadOnly: true }), "Created thread pager");
  repo.commit();
  mergeBranch(repo, "pager");
  excludes(await startIn(repo), FOR_TASK.text);
});

scenario("a save that is all personal starts no thread", async (repo) => {
  project(repo).git("switch", "-qc", "pager");
  await (await converse(repo)).call("memory_save", { items: [FOR_ME, EVERYWHERE] });
  assertClean(repo);
});

scenario("on the trunk, a task's item holds for its conversation and whatever carries it on", async (repo) => {
  const { call, talk, server } = await converse(project(repo));
  await talk.turn(20_000, "Build the pager, and don't touch the tests");
  await talk.edit("src/pager.ts");
  includes(await call("memory_save", FOR_TASK), "this conversation only");
  excludes(JSON.stringify(storeOf(repo)) + repo.tm("context"), FOR_TASK.text);
  includes((await talk.start("compact")).context, FOR_TASK.text);
  includes((await talk.hook("subagent-start", { agent_id: "sub", agent_type: "Explore" })).context, FOR_TASK.text);
  await talk.hook("session-end", { reason: "prompt_input_exit" });

  const contextOf = async (id, prompt) => {
    const next = new Talk(repo, id, server);
    const text = `${(await next.start()).context}${(await next.hook("user-prompt", { prompt })).context}`;
    await next.hook("session-end", { reason: "prompt_input_exit" });
    return text;
  };
  includesOnce(await contextOf("carries-on", "continue"), FOR_TASK.text);
  excludes(await contextOf("unrelated", "Translate the licence into French, please"), FOR_TASK.text);
  includes(repo.fails(1, "save", "-s", "constraints", "--for", "task", FOR_TASK.text), "main never ends");
});

scenario("on the trunk, a task's status leaves the team's alone, and a subagent is told to report", async (repo) => {
  project(repo).tm("save", "-s", "state", "Version 2 is released");
  const { call, server, talk } = await converse(repo);
  const before = storeOf(repo);
  await call("memory_save", { kind: "status", text: "Halfway through the pager", for: "task" });
  includes(await call("context_get"), "Version 2 is released", "Halfway");
  includes(repo.fails(1, "save", "--for", "task", `## Constraints\n- ${FOR_TASK.text}`), "main never ends");
  await server.hook("tool-call", { ...talk.who, agent_id: "sub", tool_use_id: "by-subagent" });
  includes(await server.refused("memory_save", FOR_TASK, "by-subagent"), "Report it");
  assert.deepEqual(storeOf(repo), before);
});

scenario("a task's rule that is saved again for the team lands", async (repo) => {
  project(repo).git("switch", "-qc", "pager");
  const { call } = await converse(repo);
  await call("memory_save", FOR_TASK);
  await call("memory_save", {
    items: [{ ...FOR_TASK, for: "team" }, { kind: "decision", text: "Use SQLite", for: "team" }],
  });
  excludes(summaryIn(repo, "pager"), "SQLite");
  repo.commit();
  mergeBranch(repo, "pager");
  includes(await startIn(repo), FOR_TASK.text);
});

scenario("a decision that supersedes a question settles it, and a status can't supersede a decision", async (repo) => {
  project(repo).tm("save", "-s", "open-questions", "Which cache?");
  const { call, refused } = await repo.server();
  await call("memory_save", { kind: "decision", text: "Cache in Redis", supersedes: ["Which cache?"] });
  excludes(summaryIn(repo, "main"), "Which cache?");
  includes(await refused("memory_save", { kind: "status", text: "Moving", supersedes: "SQLite" }), "Only a decision");
  includes(await refused("memory_save", { kind: "rule", items: '[{"text": "Mine", "for": "me"' }), "not valid JSON");
});
