import { Option } from "commander";
import { checkBranch } from "../features/check/branch.ts";
import { checkStore, type Fault } from "../features/check/check.ts";
import { directoriesOf } from "../session/caller.ts";
import { findStore, hiddenStore } from "../store/locate.ts";
import { oneLine, plural } from "../util/text.ts";
import { colour, command, print, printJson, terminalCaller } from "./terminal.ts";

const MAX_SHOWN = 200;

export const check = command(
  "check",
  "Check the memory for damage, conflicts and secrets; for CI",
  "check --strict --github",
  "check --base origin/main",
)
  .option("--base <ref>", "also apply the rules' checks to what has changed since this branch left that one")
  .option("--strict", "fail on warnings too, and if there is no memory here")
  .addOption(new Option("--github", "as GitHub annotations").conflicts("json"))
  .option("--json", "as JSON")
  .action(({ base, strict, github, json }: { base?: string; strict?: boolean; github?: boolean; json?: boolean }) => {
    const caller = terminalCaller();
    const store = findStore(directoriesOf(caller));
    const hidden = hiddenStore(directoriesOf(caller));
    if (hidden) throw hidden;
    const findings = store
      ? [...base === undefined ? [] : checkBranch(store, caller, base), ...checkStore(store, caller)]
      : [];
    const errors = findings.filter(({ level }) => level === "error").length;
    const ok = !errors && !(strict && (findings.length || !store));
    Deno.exitCode = ok ? 0 : 1;
    if (json) return printJson({ ok, findings });
    if (!store) return print("There is no ThreadMind memory here to check.");
    for (const finding of findings.slice(0, MAX_SHOWN)) {
      const { file, line, level, message } = finding;
      const paint = level === "error" ? colour.red : colour.yellow;
      if (github) print(annotation(finding));
      else print(oneLine(`${file}:${line}: ${level}: ${message}`), paint);
    }
    const rest = findings.length > MAX_SHOWN ? ` The first ${MAX_SHOWN} are shown; --json has them all.` : "";
    print(
      findings.length
        ? `${plural(errors, "error")}, ${plural(findings.length - errors, "warning")}.${rest}`
        : "No faults found.",
    );
  });

function annotation({ level, file, line, message }: Fault): string {
  const escaped = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent);
  return `::${level} file=${escaped(file, /[%\r\n:,]/g)},line=${line}::${escaped(message, /[%\r\n]/g)}`;
}
