/** The first of each group that shares a key, in order. */
export function distinctBy<T>(list: readonly T[], keyOf: (element: T) => unknown): T[] {
  const firsts = new Map<unknown, T>();
  for (const element of list) {
    const key = keyOf(element);
    if (!firsts.has(key)) firsts.set(key, element);
  }
  return [...firsts.values()];
}

export function sumOf<T>(list: readonly T[], amountOf: (element: T) => number): number {
  return list.reduce((sum, element) => sum + amountOf(element), 0);
}
