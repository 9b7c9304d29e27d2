import { Problem } from "../util/problem.ts";

/** `threadmind import --history`. */
export function importHistory(_options: { yes?: boolean }): Promise<void> {
  throw new Problem("This is not built yet.");
}
