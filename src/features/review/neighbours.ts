const TERMS_ASKED = 16;
const LATEST_PER_TERM = 24;
const MOST_RETURNED = 8;

/**
 * Finds the few things that may resemble another, by the rarest terms that they share. Each look-up does a bounded
 * amount of work, so that comparing a whole memory with itself costs no more than in proportion to its size.
 */
export class Neighbours<T> {
  readonly #byTerm = new Map<string, T[]>();

  add(thing: T, terms: Iterable<string>): void {
    for (const term of terms) {
      const things = this.#byTerm.get(term);
      if (things) things.push(thing);
      else this.#byTerm.set(term, [thing]);
    }
  }

  /** The likeliest first. */
  near(terms: Iterable<string>): T[] {
    const lists = [...terms].map((term) => this.#byTerm.get(term)).filter((things) => things !== undefined);
    const votes = new Map<T, number>();
    for (const things of lists.sort((a, b) => a.length - b.length).slice(0, TERMS_ASKED)) {
      for (const thing of things.slice(-LATEST_PER_TERM)) votes.set(thing, (votes.get(thing) ?? 0) + 1);
    }
    return [...votes].sort((a, b) => b[1] - a[1]).slice(0, MOST_RETURNED).map(([thing]) => thing);
  }
}
