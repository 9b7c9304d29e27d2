import { oneLine } from "../util/text.ts";

export const MARKER = /^(?:[-*+•]|\d{1,9}[.)])[ \t]+(?=\S)/;

export function wordingOf(text: string): string {
  return oneLine(text.replace(MARKER, "")).normalize();
}

export function markerOf(text: string): string {
  return MARKER.exec(text)?.[0] ?? "";
}
