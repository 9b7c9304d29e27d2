/** What an entry counts as besides its text. */
const OVERHEAD = 100;

/**
 * Remembers what a pure function made of texts, up to about this many characters of them. `make` is given a copy, since
 * a part of a text keeps the whole in memory.
 */
export function remembering<T>(most: number, make: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  let size = 0;
  return (text) => {
    if (known.has(text)) return known.get(text)!;
    if (size > most) {
      known.clear();
      size = 0;
    }
    const copy = ` ${text}`.slice(1);
    known.set(copy, make(copy));
    size += copy.length + OVERHEAD;
    return known.get(copy)!;
  };
}
