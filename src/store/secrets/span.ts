/** A stretch of a text, in UTF-16 units. `end` is just past it. */
export interface Span {
  start: number;
  end: number;
}

/** Where a pattern matches and `isWanted` agrees. If the pattern has a group, that ends the match and is the span. */
export function spansOf(text: string, pattern: RegExp, isWanted: (value: string) => boolean): Span[] {
  const spans: Span[] = [];
  for (const match of text.matchAll(pattern)) {
    const value = match[1] ?? match[0];
    const end = match.index + match[0].length;
    if (isWanted(value)) spans.push({ start: end - value.length, end });
  }
  return spans;
}

/** In order, with those that overlap or touch made one. */
export function merged(spans: readonly Span[]): Span[] {
  const result: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else result.push({ start, end });
  }
  return result;
}
