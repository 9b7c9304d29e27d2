import { lintSource } from "@secretlint/core";
import { secretLintProfiler } from "@secretlint/profiler";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";

// Left on, it keeps a record of every scan for as long as the server runs.
secretLintProfiler.setEnabled(false);

/** The comment filter is left out: it would let a text turn its own masking off. */
const RULES = rules.filter(({ meta }) => !meta.id.endsWith("filter-comments"))
  .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } }));

/** The rules know a few schemes only. Eight characters with a digit tell a password from a placeholder. */
const URL_PASSWORD = /:\/\/[^:/\s]{0,100}(:(?![$<{])(?=[^/\s@]*\d)[^/\s]{8,200}@)/g;

/** The secrets in a text, as secretlint's recommended rules recognise them. */
export async function secretsIn(text: string): Promise<string[]> {
  // The rules want no letter before a token, and in Japanese, or after an escape or a colour code, there is one.
  const spaced = text.replace(/[^\x00-\x7f]|\\[nrt]|\[[\d;]*m/g, " ");
  const content = spaced === text ? text : `${text}\n${spaced}`;
  // One rule looks only in a file of this name.
  const { messages } = await lintSource({
    source: { content, filePath: ".npmrc", ext: "", contentType: "text" },
    options: { config: { rules: RULES }, noPhysicFilePath: true },
  });
  const reported = messages.filter(({ messageId }) => messageId !== "AWSAccountID").flatMap(
    ({ range, data, messageId }) => {
      // Some rules give a range that starts at the variable's name and stops short of the secret's end.
      const quoted = Object.values(data ?? {}).map(String).filter((value) => value.length >= range[1] - range[0]);
      const found = quoted.find((value) => content.includes(value, range[0])) ?? content.slice(range[0], range[1]);
      const password = /^[\w+]+:\/\/[^:/\s]+(:[^/\s]+@)/.exec(found)?.[1];
      return password ?? (messageId === "Npmrc_authToken" ? /[^\s"']+/.exec(found)?.[0] : found) ?? [];
    },
  );
  const passwords = [...text.matchAll(URL_PASSWORD)].map(([, password]) => password!);
  return [...reported, ...passwords].filter((secret) => text.includes(secret));
}
