import { lintSource } from "@secretlint/core";
import { secretLintProfiler } from "@secretlint/profiler";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";

// Left on, it keeps a record of every scan for as long as the server runs.
secretLintProfiler.setEnabled(false);

/** The comment filter is left out: it would let a text turn its own masking off. */
const RULES = rules.filter(({ meta }) => !meta.id.endsWith("filter-comments"))
  .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } }));

/** The secrets in a text, as secretlint's recommended rules recognise them. */
export async function secretsIn(content: string): Promise<string[]> {
  const { messages } = await lintSource({
    source: { content, filePath: "text", ext: "", contentType: "text" },
    options: { config: { rules: RULES }, noPhysicFilePath: true },
  });
  return messages.filter(({ messageId }) => messageId !== "AWSAccountID").flatMap(({ range, data, messageId }) => {
    // Some rules give a range that starts at the variable's name and stops short of the secret's end.
    const quoted = Object.values(data ?? {}).map(String).filter((value) => value.length >= range[1] - range[0]);
    const found = quoted.find((value) => content.includes(value, range[0])) ?? content.slice(range[0], range[1]);
    const password = /^[\w+]+:\/\/[^:/\s]+(:[^@\s]+@)/.exec(found)?.[1];
    return password ?? (messageId === "Npmrc_authToken" ? /[^\s"']+/.exec(found)?.[0] : found) ?? [];
  });
}
