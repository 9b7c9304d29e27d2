import { button, element } from "./dom.ts";
import { numeral } from "./words.ts";

/** Laying out rows is what would make typing lag, so only this many are made at a time. */
const ROWS = 25;

export function boundedList<T>(entries: readonly T[], rowOf: (entry: T) => HTMLElement): HTMLElement {
  const rows = element("div.rows");
  const more = button("more", () => addRows()?.focus());

  function addRows(): HTMLElement | undefined {
    const added = entries.slice(rows.childElementCount, rows.childElementCount + ROWS).map(rowOf);
    rows.append(...added);
    const left = entries.length - rows.childElementCount;
    more.textContent = `Show more (${numeral(left)} left)`;
    more.hidden = left === 0;
    // The keyboard goes on from the first new row, not from the end of them.
    added[0]?.setAttribute("tabindex", "-1");
    return added[0];
  }

  addRows();
  return element("div", rows, more);
}
