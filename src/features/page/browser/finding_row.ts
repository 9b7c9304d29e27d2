import type { PageFinding } from "../data.ts";
import { copyButton } from "./copy.ts";
import { element } from "./dom.ts";
import { prose } from "./prose.ts";
import { dayName, numeral } from "./words.ts";

const NAMES: Record<string, string> = {
  overflow: "Too long",
  contradiction: "Conflict",
  instruction: "Not saved",
  gone: "Outdated",
  renamed: "Moved",
  repeat: "Repeated",
};

export function findingRow({ kind, title, quotes, unquoted, steps }: PageFinding, words: string[]): HTMLElement {
  const body = element(
    "div.body",
    element("h2", title),
    ...quotes.map((each) => quote(each, words)),
    unquoted > 0 && element("p.facts", `and ${numeral(unquoted)} more`),
    ...steps.map(({ advice, command }) => element("div.step", element("span", advice), copyButton(command))),
  );
  const margin = element("div.margin", element(`span.kind.${kind}`, NAMES[kind] ?? "Finding"));
  return element("article.entry.finding", margin, body);
}

function quote({ letter, text, id, thread, date }: PageFinding["quotes"][number], words: string[]): HTMLElement {
  const facts = element(
    "p.facts",
    element("bdi", thread ?? "your own words"),
    date && element("time", dayName(date)),
    id && element("span.literal", id),
  );
  return element("blockquote", element("span.letter", letter), element("div", prose(text, words), facts));
}
