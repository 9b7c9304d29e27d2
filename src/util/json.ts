import { unicodeEscape } from "./text.ts";

/** Undefined if the text isn't JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * `value` in the shape of `blank`, which supplies whatever is missing or of another type. An array in `blank` is
 * given as a sample of its elements (strings if it has none), and is empty by default. Keys that `blank` lacks are
 * kept, since another version may have written them and may still be running.
 */
export function conform<T>(value: unknown, blank: T): T {
  if (typeof blank !== "object" || blank === null) return typeof value === typeof blank ? value as T : blank;
  if (Array.isArray(blank)) {
    const sample = blank[0] ?? "";
    const elements = Array.isArray(value) ? value.filter((element) => typeof element === typeof sample) : [];
    return (typeof sample === "object" ? elements.map((element) => conform(element, sample)) : elements) as T;
  }
  const result = isRecord(value) ? { ...value } : {};
  for (const key in blank) {
    const type = typeof blank[key];
    if (type === "object" || type !== typeof result[key]) result[key] = conform(result[key], blank[key]);
  }
  return result as T;
}
/** The JSON objects in a text that has one to a line. A line that a crash cut short is passed over. */
export function jsonLines(text = ""): Record<string, unknown>[] {
  return text.split("\n").filter(Boolean).map(parseJson).filter(isRecord);
}

/** V8 decodes and parses a text several times faster if it has only ASCII. */
export function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(/[^\0-\x7f]/g, unicodeEscape);
}
