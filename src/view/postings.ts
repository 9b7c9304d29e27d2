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
}
