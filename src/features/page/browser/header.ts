import type { PageData } from "../data.ts";
import { element } from "./dom.ts";
import { counted, dayName } from "./words.ts";

export function header({ title, day, activeThread, hasPersonal, threads, items }: PageData): HTMLElement {
  const { length } = threads.filter(({ status }) => status !== "beside");
  const facts = element(
    "p.facts",
    element("span", counted(items.length, "item") + (length ? ` in ${counted(length, "thread")}` : "")),
    length > 1 && element("span", `seen from ${activeThread}`),
    element("time", dayName(day)),
    hasPersonal && element("span.badge", "not for sharing"),
  );
  return element("header", element("p.brand", "ThreadMind"), element("h1", element("bdi", title)), facts);
}
