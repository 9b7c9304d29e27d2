// A map as one text of sorted lines. Making a `Map` of thousands of words would take longer than all the rest of a recall.

/** Neither keys nor values may have a tab or a line break. */
export function tableOf(entries: ReadonlyMap<string, string>): string {
  return [...entries.keys()].sort().map((key) => `\n${key}\t${entries.get(key)}`).join("") + "\n";
}

export function lookUp(table: string, key: string): string | undefined {
  // Each is the place of a line break.
  let [low, high] = [0, table.length - 1];
  while (low < high) {
    const start = table.lastIndexOf("\n", (low + high) >> 1);
    const tab = table.indexOf("\t", start);
    const found = table.slice(start + 1, tab);
    if (found === key) return table.slice(tab + 1, table.indexOf("\n", tab));
    if (found < key) low = table.indexOf("\n", tab);
    else high = start;
  }
  return undefined;
}
