import { attended, PLUGIN, startClaude } from "../../tests/support/claude.ts";
import { textOf, TOOL } from "../../tests/support/model.ts";
import { type Folder, withSandbox } from "../../tests/support/sandbox.ts";
import { against, row } from "./measure.ts";

/** What the plugin adds to the first request, apart from the memory itself. */
export async function fixedCost(repo: Folder): Promise<void> {
  const sizeWith = async (plugin: string | null): Promise<number> => {
    const claude = startClaude(repo, { plugin });
    const [{ system, tools, messages }] = (await claude.say("Hello")).requests;
    await claude.end();
    return textOf(system).length + JSON.stringify(tools).length + textOf(messages).length;
  };
  const context = repo.seed().tm("context").length;
  const cost = await sizeWith(PLUGIN) - await sizeWith(null) - context;
  row("tools, instructions and commands, in characters", `${cost}`, against("3500", cost <= 3_500));
}

const FILES = ["src/pager.ts", "src/footer.ts", "docs/paging.md"];
const FACTS = {
  "saved rule": ["Never log email addresses"],
  "saved decision": ["Paginate by cursor"],
  "first request": ["Build the pager"],
  "latest request": ["Now add the footer"],
  "edited files": FILES,
  "last test": ["sh run_tests.sh"],
  "a remark in between": ["wombat-7"],
};

/** The agent saves once, works on without saving, and meets each kind of loss. The summariser keeps nothing. */
export async function survival(): Promise<void> {
  const facts = Object.values(FACTS).flat();
  for (const loss of ["a compaction", "five compactions", "/clear", "a kill"]) {
    const [without, withPlugin] = [await textAfter(loss, null), await textAfter(loss, PLUGIN)];
    const count = (text: string): string => `${facts.filter((fact) => text.includes(fact)).length} of ${facts.length}`;
    const missing = Object.entries(FACTS).filter(([, parts]) => !parts.every((part) => withPlugin.includes(part)));
    row(
      `facts in the next request after ${loss}`,
      count(withPlugin),
      `without the plugin ${count(without)}; missing: ${missing.map(([name]) => name).join(", ") || "none"}`,
    );
  }
}

function textAfter(loss: string, plugin: string | null): Promise<string> {
  return withSandbox(async (repo) => {
    repo.tm("init");
    repo.write("run_tests.sh", "exit 1");
    let claude = startClaude(attended(repo), { plugin });
    const content = "## Decisions\n- Paginate by cursor\n## Constraints\n- Never log email addresses";
    await claude.say(`Remember: ${content}`, ...plugin ? [{ tool: `${TOOL}summary_update`, input: { content } }] : []);
    const writes = FILES.map((name) => ({ tool: "Write", input: { file_path: repo.file(name), content: "x" } }));
    await claude.say("Build the pager", ...writes, { tool: "Bash", input: { command: "sh run_tests.sh" } });
    await claude.say("The staging host is wombat-7");
    await claude.say("Now add the footer");
    if (loss === "a kill") {
      await claude.kill();
      claude = startClaude(attended(repo), { plugin });
    } else await claude.say(loss === "/clear" ? loss : "/compact");
    for (let more = loss === "five compactions" ? 4 : 0; more--;) {
      await claude.say("Now add the footer");
      await claude.say("/compact");
    }
    return (await claude.say("Go on")).first;
  });
}
