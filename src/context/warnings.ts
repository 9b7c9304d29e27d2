import { type Damage, explain } from "../util/problem.ts";
import { excerpt } from "../util/text.ts";

const MAX_WARNINGS = 5;

export function warningsFor(damage: Iterable<Damage | string | undefined>): string[] {
  const lines = [...damage].flatMap((one) => one ? `Warning: ${excerpt(explain(one), 300)}` : []);
  const rest = lines.length - MAX_WARNINGS;
  return rest > 0 ? [...lines.slice(0, MAX_WARNINGS), `Warning: ${rest} more files are damaged.`] : lines;
}
