import { startClaude } from "../support/claude.ts";
import { textOf, TOOL } from "../support/model.ts";
import { DEAD_END, FLOATS, RULE, saveEarlier, SHOP, SIGNING, withSibling } from "../support/recalling.ts";
import { excludes, includes, includesOnce, scenario } from "../support/sandbox.ts";

const TASKS = { webhooks: "SUBTASK: audit how webhooks are signed", invoices: "SUBTASK: find the invoice PDF job" };

function delegate(subagent_type, prompt) {
  return { tool: "Agent", input: { description: "look", prompt, subagent_type, run_in_background: false } };
}

/** Answers subagents with these replies and then "done". Returns a way to get the latest request of each. */
function answerSubagents({ model }, ...replies) {
  const requests = [];
  model.intercept = (request) => {
    if (!textOf(request.messages[0]).includes("SUBTASK")) return undefined;
    requests.push(textOf(request));
    return replies.shift() ?? { text: "done" };
  };
  return (task) => requests.findLast((text) => text.includes(task));
}

scenario("a prompt, a read, an edit and a failure each recall once, and again after a compaction", async (repo) => {
  repo.write("flags.yaml", "a: 1\n");
  repo.write("start.sh", "echo 'Error: bcrypt_lib.node: invalid ELF header' >&2; exit 1\n");
  saveEarlier(withSibling(repo), "dead-ends", DEAD_END);
  saveEarlier(repo, "constraints", "Styles use logical properties", "--path", "*.css");
  const recalled = [SHOP.webhooks, SHOP.flags, "Styles use logical properties", DEAD_END];
  const claude = startClaude(repo);
  let turn = 0;
  const work = () =>
    claude.say(
      "How are webhooks signed?",
      { tool: "Read", input: { file_path: repo.file("flags.yaml") } },
      { tool: "Write", input: { file_path: repo.file(`${++turn}.css`), content: "a {}\n" } },
      { tool: "Bash", input: { command: "sh start.sh" } },
    );

  const { requests } = await work();
  for (const [i, item] of recalled.entries()) {
    includes(textOf(requests[i]), item);
    excludes(textOf(requests[i]), ...recalled.slice(i + 1));
  }
  includesOnce((await work()).last, RULE, ...recalled);
  await claude.say("Thanks");
  await claude.say("/compact");
  excludes((await claude.say("Go on")).last, SHOP.webhooks, DEAD_END);
  includesOnce((await work()).last, RULE, ...recalled);
});

scenario("what the agent writes, edits or runs recalls an item that the prompt didn't", async (repo) => {
  const file_path = repo.file("sale.ts");
  // The hook's fields are filled into a template, which this must not disturb.
  const content = `${FLOATS}\nconst label = \`\${prices} "\\\\" $&\`;\n// later\n`;
  const { requests } = await startClaude(withSibling(repo)).say(
    "Add the summer discount",
    { tool: "Write", input: { file_path, content } },
    { tool: "Edit", input: { file_path, old_string: "// later", new_string: "sharp(upload).resize(images)" } },
    { tool: "Bash", input: { command: SIGNING } },
  );
  const items = [SHOP.money, SHOP.images, SHOP.webhooks];
  for (const [i, item] of items.entries()) {
    excludes(textOf(requests[i]), item);
    includes(textOf(requests[i + 1]), item);
  }
});

for (const types of [["general-purpose", "Explore"], ["Explore", "Explore"]]) {
  for (const isParallel of [false, true]) {
    const manner = isParallel ? "together" : "in turn";
    scenario(`${types.join(" and ")} subagents, started ${manner}, get the rules and their own items`, async (repo) => {
      const claude = startClaude(withSibling(repo));
      const requestOf = answerSubagents(claude);
      const calls = [delegate(types[0], TASKS.webhooks), delegate(types[1], TASKS.invoices)];
      const { last } = await claude.say("Delegate", ...isParallel ? [{ calls }] : calls);
      for (const [own, other] of [["webhooks", "invoices"], ["invoices", "webhooks"]]) {
        includesOnce(requestOf(TASKS[own]), RULE, SHOP[own]);
        excludes(requestOf(TASKS[own]), SHOP[other]);
      }
      excludes(last, SHOP.webhooks, SHOP.invoices);
    });
  }
}

scenario("a subagent can only add", async (repo) => {
  withSibling(repo).tm("save", "-s", "state", "Half done");
  const claude = startClaude(repo);
  const saves = [
    { content: "## State\n- Wiped" },
    { section: "state", replaceSection: true, content: "Wiped" },
    { remove: [RULE] },
    { section: "decisions", content: "Found by a subagent" },
  ];
  answerSubagents(claude, ...saves.map((input) => ({ tool: `${TOOL}summary_update`, input })));
  await claude.say("Delegate", delegate("general-purpose", TASKS.webhooks));
  includes(repo.tm("context"), "Half done", RULE, "Found by a subagent");
});
