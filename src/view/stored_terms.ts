import type { Format } from "../store/cache.ts";
import type { Terms } from "./segment.ts";

/** The lengths, and then the table as it is, which begins with a line break. Parsing it as JSON would be slow. */
export const TERMS_FORMAT: Format<Terms> = {
  encode: ({ lengths, postings }) => JSON.stringify(lengths) + postings,

  decode(bytes) {
    const text = new TextDecoder().decode(bytes);
    const start = text.indexOf("\n");
    return { lengths: JSON.parse(text.slice(0, start)), postings: text.slice(start) };
  },
};
