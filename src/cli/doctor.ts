import { examine } from "../hosts/claude/install/doctor.ts";
import { plural } from "../util/text.ts";
import { colour, command, print, printJson } from "./terminal.ts";

export const doctor = command("doctor", "Check the installation, and say how to fix what is wrong", "doctor")
  .option("--json", "as JSON")
  .action(async ({ json }: { json?: boolean }) => {
    const results = await examine(Deno.cwd());
    const problems = results.filter(({ fix }) => fix !== undefined).length;
    Deno.exitCode = problems ? 1 : 0;
    if (json) return printJson({ ok: !problems, results });
    for (const { topic, text, fix } of results) {
      if (fix === undefined) print(`ok   ${topic}: ${text}`);
      else print(`FIX  ${topic}: ${text}\n${fix}`.replaceAll("\n", "\n     "), colour.yellow);
    }
    print(problems ? `${plural(problems, "problem")}.` : "All is well.");
  });
