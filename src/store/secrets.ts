import { cookieValues } from "./secrets/cookies.ts";
import { commandPasswords, encodedCredentials, headerCredentials } from "./secrets/credentials.ts";
import { namedValues } from "./secrets/named_values.ts";
import { privateKeys } from "./secrets/private_keys.ts";
import { merged, type Span } from "./secrets/span.ts";
import { sqlPasswords } from "./secrets/sql.ts";
import { tableValues } from "./secrets/tables.ts";
import { urlPasswords } from "./secrets/urls.ts";
import { MASK } from "./secrets/values.ts";
import { vendorKeys } from "./secrets/vendors.ts";

/** An escape such as `\n`, or a colour code. Each ends in a letter, which would join the word after it. */
const ESCAPE = /\\[nrt]|\[[\d;]{1,12}m/g;

const FINDERS = [
  vendorKeys,
  privateKeys,
  urlPasswords,
  headerCredentials,
  encodedCredentials,
  cookieValues,
  commandPasswords,
  sqlPasswords,
  namedValues,
  tableValues,
];

/** Where a text's secrets stand, in order and with no overlap. */
export function secretSpans(text: string): Span[] {
  const plain = text.replace(ESCAPE, (escape) => "\0".repeat(escape.length));
  return merged(FINDERS.flatMap((find) => find(plain)));
}

/** The text with each secret replaced where it stands. */
export function masked(text: string): string {
  let result = "";
  let copied = 0;
  for (const { start, end } of secretSpans(text)) {
    result += text.slice(copied, start) + MASK;
    copied = end;
  }
  return result + text.slice(copied);
}
