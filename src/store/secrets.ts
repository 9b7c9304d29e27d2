const MASK = "[secret]";

/** Every secret that the rules know is a long unbroken word. Most prose has none, and never has to load them. */
const COULD_BE_SECRET = /\S{16}|_authToken=/;

export async function secretsIn(text: string): Promise<string[]> {
  const found = COULD_BE_SECRET.test(text) ? await (await import("./secret_rules.ts")).secretsIn(text) : [];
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
