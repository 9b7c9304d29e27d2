import type { PageData, PageItem, PageThread } from "../data.ts";
import { element, radio, withAttributes } from "./dom.ts";
import { threadsOf } from "./filter.ts";
import { numeral } from "./words.ts";

const MAX_INDENT = 6;
const EVERYTHING: PageThread = { id: "", title: "Everything", depth: 0, status: "open" };

export interface ThreadTree {
  node: HTMLElement;
  /** Shows how many of these items each thread has. */
  update(items: readonly PageItem[], chosen: string): void;
}

export function threadTree({ threads, activeThread }: PageData, onChoose: (thread: string) => void): ThreadTree {
  const rows = [EVERYTHING, ...threads].map((thread) => {
    const { id, title, depth, status } = thread;
    const input = radio("thread", !id, () => onChoose(id));
    const count = element("span.count");
    const note = status === "open" ? id === activeThread && "active" : status !== "beside" && status;
    const label = element(
      `label.thread.${status}`,
      input,
      element("bdi", title),
      note && element("small", note),
      count,
    );
    label.title = id;
    label.style.setProperty("--depth", `${Math.min(depth, MAX_INDENT)}`);
    return { thread, input, count, label };
  });
  const group = element("div.threads", ...rows.map(({ label }) => label));
  const chosenTitle = element("bdi");
  const node = element(
    "details.tree",
    element("summary", "Threads", chosenTitle),
    withAttributes(group, { "role": "radiogroup", "aria-label": "Thread" }),
  );
  // On a phone an open tree would push the items off the screen.
  const wide = matchMedia("(min-width: 52rem)");
  wide.addEventListener("change", () => node.toggleAttribute("open", wide.matches));
  node.toggleAttribute("open", wide.matches);

  function update(items: readonly PageItem[], chosen: string): void {
    const counts = new Map([["", items.length]]);
    for (const id of items.flatMap(threadsOf)) counts.set(id, (counts.get(id) ?? 0) + 1);
    for (const { thread, input, count } of rows) {
      const text = counts.get(thread.id) ? numeral(counts.get(thread.id)!) : "";
      if (count.textContent !== text) count.textContent = text;
      if (thread.id !== chosen) continue;
      input.checked = true;
      chosenTitle.textContent = thread.title;
    }
  }
  return { node, update };
}
