import { examineStore, lookAt } from "../hosts/examine.ts";
import { DEFAULT_HOST } from "../hosts/registry.ts";
import { plural } from "../util/text.ts";
import { colour, command, print, printJson, terminalCaller } from "./terminal.ts";

export const doctor = command("doctor", "Check the installation, and say how to fix what is wrong", "doctor")
  .option("--json", "as JSON")
  .action(async ({ json }: { json?: boolean }) => {
    const results = [
      ...await (await DEFAULT_HOST.installer()).examine(Deno.cwd()),
      ...await lookAt("memory", () => examineStore(terminalCaller())),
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
