import { lintSource } from "@secretlint/core";
import { secretLintProfiler } from "@secretlint/profiler";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";

// Left on, it keeps a record of every scan for as long as the server runs.
secretLintProfiler.setEnabled(false);

/** The comment filter is left out: it would let a text turn its own masking off. */
const RULES = rules.filter(({ meta }) => !meta.id.endsWith("filter-comments"))
  .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } }));

/** What the rules miss. The first group of each is the secret. */
const MISSED = [
  // A password in a URL of any scheme. Eight characters with a digit tell it from a placeholder.
  /:\/\/[^:/\s]{0,100}(:(?![$<{])(?=[^/\s@]*\d)[^/\s]{8,200}@)/g,
  // Claude's login tokens, beside its API keys.
  /(sk-ant-[a-z]{3,5}\d\d-[\w-]{80,})/g,
  // A private key whose lines start with the marks of a diff, a quotation or a comment.
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\s+>#/-]{1,20}[\w+/]{60}[\s\w+/=>#-]{0,10000}?-----END [A-Z ]{11,31}-----)/g,
];

/** The secrets in a text, by secretlint's recommended rules and the patterns above. */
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
  const missed = MISSED.flatMap((pattern) => [...text.matchAll(pattern)].map(([, secret]) => secret!));
  return [...reported, ...missed].filter((secret) => text.includes(secret));
}
