import { checkSize } from "../memory/limits.ts";
import { linesOf, printable } from "../memory/text.ts";
import { checkMarkers } from "./writer.ts";

/** Makes a caller's text fit to be stored. */
export function intake(text: string, what: string): string {
  checkSize(text, what);
  const clean = printable(linesOf(text.replace(/^\ufeff/, "")).join("\n"));
  checkMarkers(clean);
  return clean;
}
