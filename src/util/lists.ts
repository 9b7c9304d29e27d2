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

/** An array, or something that makes its elements only when they are asked for. */
export interface List<T> {
  readonly length: number;
  at(index: number): T | undefined;
}

export function elementsOf<T>(list: List<T>): T[] {
  return Array.from({ length: list.length }, (_, i) => list.at(i)!);
}
