/** A count of tokens as people say it: 840, 54k, 1.2M. */
export function amount(tokens: number): string {
  if (tokens < 1_000) return String(Math.round(tokens));
  return tokens < 999_500 ? `${Math.round(tokens / 1_000)}k` : `${Number((tokens / 1e6).toFixed(1))}M`;
}

/** How long ago, roughly. A time ahead of the clock is "just now"; one that can't be read gives nothing. */
export function ago(time: string, now: number): string | undefined {
  const minutes = Math.floor((now - Date.parse(time)) / 60_000);
  if (Number.isNaN(minutes)) return undefined;
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes}m ago`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)}h ago` : `${Math.floor(minutes / 1_440)}d ago`;
}

/** A moment to the minute, the same wherever it is read. */
export function dated(time: number | string): string {
  const date = new Date(time);
  return Number.isNaN(date.getTime()) ? "undated" : `${date.toISOString().slice(0, 16).replace("T", " ")} UTC`;
}
