const MASK = "[secret]";

/** Loads the rules on first use, so that only what writes text pays for them. */
export async function secretsIn(text: string): Promise<string[]> {
  const found = text.length < 16 ? [] : await (await import("./secret_rules.ts")).secretsIn(text);
  return [...new Set(found)].filter((secret) => !secret.startsWith(MASK) && secret !== `:${MASK}@`);
}

/** The text with each recognised secret replaced wherever it occurs. Of a URL, only the password goes. */
export async function masked(text: string): Promise<string> {
  const longestFirst = (await secretsIn(text)).sort((a, b) => b.length - a.length);
  return longestFirst.reduce(
    (rest, secret) => rest.replaceAll(secret, /^:.*@$/.test(secret) ? `:${MASK}@` : MASK),
    text,
  );
}
