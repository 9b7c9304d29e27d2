import { statOf } from "../util/files.ts";
import { digest } from "../util/text.ts";

/** Differs whenever one of these files or folders has been written, replaced or removed. */
export function stampOf(paths: readonly string[]): string {
  return digest(
    paths.map(statOf).map((info) => `${info?.mtime?.getTime()} ${info?.ctime?.getTime()} ${info?.size} ${info?.ino}`)
      .join(),
  );
}
