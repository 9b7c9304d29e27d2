/** A posting is a text's number times this, plus the term's count in it. */
export const COUNTS = 16;

/** The texts that have a term, and how much weight it has in each. A common term has thousands, so no `Map` is made. */
export class Postings {
  /** `list` is in rising order. */
  constructor(readonly list: readonly number[]) {}

  get size(): number {
    return this.list.length;
  }

  get texts(): number[] {
    return this.list.map((posting) => Math.floor(posting / COUNTS));
  }

  some(isWanted: (text: number) => boolean): boolean {
    return this.list.some((posting) => isWanted(Math.floor(posting / COUNTS)));
  }

  /** 0 for a text that lacks the term. */
  countIn(text: number): number {
    const { list } = this;
    let [low, high] = [0, list.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (list[middle]! < text * COUNTS) low = middle + 1;
      else high = middle;
    }
    const count = (list[low] ?? Infinity) - text * COUNTS;
    return count < COUNTS ? count : 0;
  }
}
