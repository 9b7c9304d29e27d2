/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
import type { PageData } from "../data.ts";
import { filterMenus, searchBox } from "./controls.ts";
import { button, element, radio, withAttributes } from "./dom.ts";
import { type Filter, isNarrowed, matches, NO_FILTER, searchedText, threadsOf } from "./filter.ts";
import { header } from "./header.ts";
import { prose } from "./prose.ts";
import { type Tab, tabsOf } from "./tabs.ts";
import { threadTree } from "./thread_tree.ts";
import { numeral } from "./words.ts";

const data: PageData = JSON.parse(document.getElementById("data")!.textContent!);
const tabs = tabsOf(data);
let filter: Filter = NO_FILTER;
let chosenTab = tabs[0];

const tree = threadTree(data, (thread) => narrow({ thread }));
const search = searchBox(narrow);
const menus = filterMenus(data.items, narrow);
const clearButton = button("clear", clear, "Clear");
const counts = new Map(tabs.map((tab) => [tab, element("span.count")]));
const tabBar = withAttributes(element("div.tabs", ...tabs.map(tabLabel)), {
  "role": "radiogroup",
  "aria-label": "Show",
});
const status = withAttributes(element("p.unseen"), { role: "status" });
const results = element("div");

function tabLabel(tab: Tab): HTMLElement {
  const input = radio("tab", tab === chosenTab, () => {
    chosenTab = tab;
    draw();
  });
  return element("label", input, tab.name, counts.get(tab));
}

function narrow(change: Partial<Filter>): void {
  filter = { ...filter, ...change };
  draw();
}

function clear(): void {
  for (const control of [search, ...document.querySelectorAll("select")]) control.value = "";
  narrow(NO_FILTER);
  search.focus();
}

function draw(): void {
  const anywhere = data.items.filter((item) => matches(item, filter));
  const items = filter.thread ? anywhere.filter((item) => threadsOf(item).includes(filter.thread)) : anywhere;
  tree.update(anywhere, filter.thread);
  clearButton.hidden = !isNarrowed(filter);
  for (const tab of tabs) {
    const selection = tab.select(items, filter);
    counts.get(tab)!.textContent = numeral(selection.count);
    if (tab !== chosenTab) continue;
    status.textContent = `${tab.name}: ${selection.count}`;
    const lead = tab.lead && element("p.lead", tab.lead);
    results.replaceChildren(selection.count ? element("div", lead, selection.draw()) : emptyNotice());
  }
  // Far down a long list, the start of the new one would be out of sight.
  if (tabBar.getBoundingClientRect().top < 0) scrollTo(0, 0);
}

function emptyNotice(): HTMLElement {
  return element("div.empty", prose(isNarrowed(filter) ? "Nothing matches." : chosenTab.whenEmpty, []));
}

function onKey(event: KeyboardEvent): void {
  if (event.metaKey || event.isComposing) return;
  if (event.key === "Escape") clear();
  if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.focus();
    search.select();
  }
}

const controls = element("div.controls", element("span.search", search, element("kbd", "/")), ...menus);
document.title = `${data.title} · ThreadMind`;
document.body.append(
  header(data),
  element("nav", tree.node),
  element(
    "main",
    withAttributes(controls, { role: "search" }),
    element("div.bar", tabBar, clearButton),
    status,
    results,
  ),
);
document.addEventListener("keydown", onKey);
draw();
// Otherwise the first keystroke would pay for it.
setTimeout(() => [...data.items, ...data.findings].forEach(searchedText));
