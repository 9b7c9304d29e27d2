import type { PageItem } from "../data.ts";
import { copyButton } from "./copy.ts";
import { element } from "./dom.ts";
import { prose } from "./prose.ts";
import { dayName, KIND_NAMES, STATE_NAMES } from "./words.ts";

export function itemRow(item: PageItem, words: readonly string[], replacement?: PageItem): HTMLElement {
  const { kind, state, at, topics, text, retract } = item;
  const margin = element(
    "div.margin",
    element(`span.kind.${kind}`, KIND_NAMES[kind] ?? kind),
    at && element("time", dayName(at)),
  );
  const body = element(
    "div.body",
    topics && element("p.topics", topics.join(" › ")),
    prose(text, words),
    replacement && element("p.replacement", "Replaced by: ", element("bdi", replacement.text)),
    element("div.foot", facts(item), retract && copyButton(retract)),
  );
  return element(`article.entry.${state}`, margin, body);
}

function facts({ id, state, mark, thread, author, until, paths, retract }: PageItem): HTMLElement {
  const remark = state === "superseded" ? STATE_NAMES.superseded : mark;
  return element(
    "p.facts",
    remark && element("bdi.badge", remark),
    element("bdi", thread),
    author && element("bdi", `by ${author}`),
    until && element("span", `until ${dayName(until)}`),
    ...paths.map((path) => element("bdi.literal", path)),
    !retract && element("span.literal", id),
  );
}
