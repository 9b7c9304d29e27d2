import { isLasting } from "../../markdown/sections.ts";
import { markerOf } from "../../markdown/wording.ts";
import { type Document, shownPathOfItem, wordingIn } from "../../model/document.ts";
import { isException } from "../../model/item_paths.ts";
import { hasWildcard } from "../../model/globs.ts";
import type { Project } from "../../model/thread.ts";
import { compare, joinParagraphs, linesOf, listWithin, oneLine } from "../../util/text.ts";

const PREFACE = "What holds in this project, newest first. `threadmind digest` writes this page, so don't edit it.";
/** A top folder is divided only if it has more items than this, or all code is in it. Else most would have one item. */
const CROWDED = 10;
const HOLDS_ALL = /^(?:src|lib|apps?|packages)$/;

/** One project's part of the digest. It depends on the items alone, not on where they are stored. */
export function renderDigest({ title, systemContext }: Project, documents: readonly Document[]): string {
  const { rules = [], records = [], questions = [], notes = [] } = Object.groupBy(documents, ({ section }) => {
    if (section === "constraints") return "rules";
    return isLasting(section) ? "records" : section === "open-questions" ? "questions" : "notes";
  });
  const byFolder = [...Map.groupBy(records, (document) => folderOf(document)[0] ?? "")].flatMap(([top, own]) => {
    const depth = own.length > CROWDED || HOLDS_ALL.test(top) ? 2 : 1;
    return [...Map.groupBy(own, (document) => folderOf(document).slice(0, depth).join("/"))];
  }).sort(([a], [b]) => compare(a, b));
  const { general = [], scoped = [] } = Object.groupBy(
    rules,
    ({ details }) => details.paths?.length ? "scoped" : "general",
  );
  return joinParagraphs(
    `# ${oneLine(title)}: project memory`,
    PREFACE,
    systemContext.trim(),
    section("Rules", [...newestFirst(general), ...newestFirst(scoped)]),
    ...byFolder.map(([folder, own]) =>
      section(folder ? `Decisions in ${asCode(`${folder}/`)}` : "Decisions for the whole project", newestFirst(own))
    ),
    section("Open questions", newestFirst(questions)),
    section("Notes", notes),
    !documents.length && "Nothing has been saved yet.",
  );
}

function section(title: string, documents: readonly Document[]): string {
  return documents.length ? `## ${title}\n\n${documents.map(entryOf).join("\n")}` : "";
}

function entryOf({ section, kind, text, topics = [], details }: Document): string {
  const { at, author, until, paths = [] } = details;
  const scope = section === "constraints" && paths.length ? `In ${listWithin(paths.map(asCode), 200)}` : "";
  const lead = [section === "dead-ends" && "**Dead end**", scope, ...topics].filter(Boolean).map((each) => `${each}: `)
    .join("");
  const facts = [at?.slice(0, 10), author?.replace(/[\\`*_<>[\]]/g, "\\$&"), until && `until ${until}`].filter(Boolean)
    .join(", ");
  const marker = kind === "entry" ? markerOf(text) : "";
  const [first = "", ...rest] = linesOf(text.slice(marker.length));
  const body = rest.map((line) => line && `  ${line.replace(new RegExp(`^ {0,${marker.length}}`), "")}`);
  // After a fence or a table, the date would become a part of that.
  const isProse = kind === "entry" || kind === "paragraph";
  const isOneParagraph = rest.every((line) => /^\s*(?!```|~~~|[-*+] |\d+[.)] )[^\s|>#<]/.test(line));
  if (isProse && isOneParagraph) return `${[`- ${lead}${first}`, ...body].join("\n")}${facts && ` _(${facts})_`}`;
  const opening = `${facts && `_(${facts})_ `}${lead}`;
  return [...isProse || !opening ? [`- ${opening}${first}`] : [`- ${opening.trimEnd()}`, "", `  ${first}`], ...body]
    .join("\n");
}

/** The names of the folder that all of its paths are in. */
function folderOf({ details: { paths = [], was = [] } }: Document): string[] {
  const folders = paths.flatMap((path, i) => {
    const names = path.replace(/^\//, "").split("/");
    const wild = names.findIndex(hasWildcard);
    const isFolder = was[i]?.startsWith("folder");
    return isException(path) ? [] : [names.slice(0, wild >= 0 ? wild : isFolder ? undefined : -1)];
  });
  // An item belongs with its code rather than with that code's tests or docs.
  const isBeside = ([top = ""]: readonly string[]): boolean => /^(?:|tests?|specs?|docs?|__tests__)$/i.test(top);
  const [first = [], ...others] = folders.every(isBeside) ? folders : folders.filter((names) => !isBeside(names));
  const end = first.findIndex((name, depth) => others.some((names) => names[depth] !== name));
  return first.slice(0, end < 0 ? undefined : end);
}

function newestFirst(documents: readonly Document[]): Document[] {
  const dayOf = ({ details }: Document): string => details.at?.slice(0, 10) ?? "";
  return documents.toSorted((a, b) =>
    compare(dayOf(b), dayOf(a)) || compare(wordingIn(a), wordingIn(b)) || compare(a.key, b.key)
  );
}

function asCode(path: string): string {
  return `\`${shownPathOfItem(path).replaceAll("`", "'")}\``;
}
