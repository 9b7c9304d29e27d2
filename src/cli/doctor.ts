import { examineNeighbours, examineOptions, examineStore, lookAt } from "../hosts/examine.ts";
import type { Checked } from "../hosts/install/installer.ts";
import { examineCopy } from "../hosts/install/package_copy.ts";
import { plural } from "../util/text.ts";
import { isConnected, presentAgents } from "./agents.ts";
import { colour, command, print, printJson, terminalCaller } from "./terminal.ts";

export const doctor = command("doctor", "Check the installation, and say how to fix what is wrong", "doctor")
  .option("--json", "as JSON")
  .action(async ({ json }: { json?: boolean }) => {
    const results = [
      ...await lookAt("package", examineCopy),
      ...await lookAt("agents", () => examineAgents(Deno.cwd())),
      ...await lookAt("options", examineOptions),
      ...await lookAt("memory", () => examineStore(terminalCaller())),
      ...await lookAt("personal and included", () => examineNeighbours(terminalCaller())),
    ];
    const problems = results.filter(({ fix }) => fix !== undefined).length;
    Deno.exitCode = problems ? 1 : 0;
    if (json) return printJson({ ok: !problems, results });
    for (const { topic, text, fix } of results) {
      if (fix === undefined) print(`ok   ${topic}: ${text}`);
      else print(`FIX  ${topic}: ${text}\n${fix}`.replaceAll("\n", "\n     "), colour.yellow);
    }
    print(problems ? `${plural(problems, "problem")}.` : "All is well.");
  });

/** Having an agent is no reason to connect it, so one that was never set up is a problem only if none was. */
async function examineAgents(cwd: string): Promise<Checked[]> {
  const agents = await presentAgents();
  const connected = agents.filter((agent) => isConnected(agent, cwd));
  const results = await Promise.all(agents.map((agent) => {
    const { name, title } = agent.host;
    if (!connected.length || connected.includes(agent)) return lookAt(title, () => agent.installer.examine(cwd));
    return [{ topic: title, text: `not set up; \`threadmind setup --agent ${name}\` does that` }];
  }));
  return results.flat();
}
