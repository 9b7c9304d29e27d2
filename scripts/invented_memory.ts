// An invented team's memory, for the README's picture and the page's tests.
import { type Details, detailsComment } from "../src/markdown/details.ts";
import type { Folder } from "../tests/support/sandbox.ts";

type Saved = [day: string, author: string, section: string, text: string, path?: string, supersedes?: string];

const POLLING = "The app polls for new recipes every minute.";
const SOCKETS = "New recipes are pushed over a WebSocket.";

const THREADS: { title?: string; parent?: string; close?: string[]; saved: Saved[] }[] = [{
  saved: [
    ["01-12", "otter", "constraints", "Never log email addresses, not even in debug builds."],
    [
      "02-03",
      "heron",
      "constraints",
      "Quantities are stored in grams and millilitres. Convert only in `formatAmount`.",
      "src/recipes/amounts.ts",
    ],
    ["01-14", "otter", "decisions", "SQLite, not Postgres: one server, and nothing to operate.", "src/db/"],
    ["01-20", "lynx", "decisions", POLLING, "src/sync/"],
    ["03-09", "lynx", "decisions", SOCKETS, "src/sync/", POLLING],
    [
      "05-18",
      "heron",
      "decisions",
      "Updates arrive as server-sent events, since the office proxy closes idle sockets.",
      "src/sync/",
      SOCKETS,
    ],
  ],
}, {
  title: "Photo uploads",
  parent: "main",
  saved: [
    [
      "04-21",
      "lynx",
      "decisions",
      "Thumbnails are made once, on upload:\n```sh\nvipsthumbnail photo.jpg --size 640 --output %s.webp\n```",
      "src/photos/resize.ts",
    ],
    ["04-20", "lynx", "dead-ends", "ImageMagick took 1.2 GB of memory for one panorama.", "src/photos/"],
    ["04-28", "otter", "open-questions", "Do we keep the originals after a year?"],
  ],
}, {
  title: "Offline drafts",
  parent: "photo-uploads",
  saved: [["04-02", "heron", "next-steps", "Retry a failed upload when the phone is back online."]],
}, {
  title: "Search",
  parent: "main",
  close: ["done"],
  saved: [[
    "03-02",
    "heron",
    "decisions",
    "Ingredients are searched with FTS5 and its trigram tokeniser.",
    "src/db/search.sql",
  ]],
}, {
  title: "GraphQL API",
  parent: "main",
  close: ["abandon", "Three screens don't need a query language."],
  saved: [],
}, {
  title: "Shopping lists",
  parent: "main",
  saved: [
    ["02-24", "otter", "decisions", "A shopping list is sorted by aisle.", "src/lists/"],
    ["02-26", "lynx", "decisions", "A shopping list is not sorted by aisle.", "src/lists/"],
  ],
}];

/** Leaves `photo-uploads` active. */
export function inventedMemory(repo: Folder): Folder {
  for (const { saved } of THREADS) {
    for (const [, , , , path] of saved) if (path) repo.write(path.replace(/\/$/, "/index.ts"), "formatAmount\n");
  }
  repo.tm("init", "Recipe Box");
  repo.commit();
  for (const { title, parent, close, saved } of THREADS) {
    if (title) repo.tm("create", title, "--parent", parent);
    for (const [, , section, text, path, supersedes] of saved) {
      const options = [...path ? ["--path", path] : [], ...supersedes ? ["--supersedes", supersedes] : []];
      repo.tm("save", "-s", section, ...options, text);
    }
    if (close) repo.tm(...close);
  }
  for (const file of repo.files(".threadmind/threads")) repo.write(file, backdated(repo.read(file)));
  repo.tm("switch", "photo-uploads");
  repo.commit();
  return repo;
}

/** No command saves on another day. */
function backdated(markdown: string): string {
  return markdown.replace(/^- (.*(?:\n {2}.*)*)/gm, (entry, body: string) => {
    const saved = THREADS.flatMap(({ saved }) => saved).find(([, , , text]) => body.startsWith(text.split("\n")[0]!));
    if (!saved) return entry;
    const [, json = "{}"] = /<!-- tm (.*) -->/.exec(entry) ?? [];
    const details: Details = { ...JSON.parse(json), at: `2026-${saved[0]}`, author: saved[1] };
    return `${entry.replace(/<!-- tm .* -->/, "").replace(/(?<=\S) ?$/, " ")}${detailsComment(details)}`;
  });
}
