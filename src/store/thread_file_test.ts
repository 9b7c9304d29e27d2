import assert from "node:assert/strict";
import * as fc from "fast-check";
import { documentsOf } from "../model/documents.ts";
import { parse } from "yaml";
import { anyText, holds, markdown } from "../../tests/support/arbitrary.ts";
import { newThread } from "../model/thread.ts";
import { Damage } from "../util/problem.ts";
import { parseThread, renderThread } from "./thread_file.ts";

const read = (text) => parseThread("t", text, "t.md");
const CLEAN = '---\nid: t\ntitle: A title\nparentId: up\nstatus: done\npaths: ["a.ts","b.ts"]\n---\n\n- one\n';

holds("any title survives a write and a read, and a YAML parser agrees", [anyText, anyText], (title, path) => {
  fc.pre(title.trim() !== "");
  const text = renderThread(newThread("t", { title, paths: [path], parentId: "null" }));
  const { title: ours, paths, parentId } = read(new TextDecoder().decode(new TextEncoder().encode(text)));
  assert.deepEqual([ours, paths, parentId], [title, [path], "null"]);
  for (const version of ["1.1", "1.2"]) {
    const yaml = parse(text.slice(4, text.lastIndexOf("---")), { version });
    assert.deepEqual([yaml.title, yaml.paths, yaml.parentId], [title, [path], "null"]);
  }
}, 2000);

Deno.test("a header as people type it reads the same as a clean one", () => {
  const variants = [
    CLEAN.replaceAll("\n", "\r\n"),
    `\n${CLEAN.replaceAll("\n", "  \n\n")}`,
    CLEAN.replace("title: ", "Title :   ").replace("done", "Done # finished").replace("parentId: up", "parentid:UP"),
    CLEAN.replace('["a.ts","b.ts"]', "\n  - a.ts\n  - 'b.ts'").replace("A title", "'A title'").replace(
      "- one",
      "* one",
    ),
    CLEAN.replace('["a.ts","b.ts"]', "[a.ts, b.ts]"),
  ];
  for (const variant of variants) {
    const said = (text) => ({ ...read(text), summary: documentsOf(read(text)) });
    assert.deepEqual(said(variant), said(CLEAN));
  }
});

Deno.test("keys that aren't ours survive a rewrite", () => {
  const foreign = "tags:\n  - a\n  - b\nreview:\n  title: nested\n# a comment\n";
  const text = renderThread(read(CLEAN.replace("status:", `${foreign}status:`)));
  assert.ok(text.includes(foreign));
  assert.equal(read(text).title, "A title");
});

const line = fc.oneof(anyText, fc.constantFrom("---", "title: x", "status: ?", "paths: [", "  - a", "parentId:", ""));
holds(
  "any file is read or called damaged, and what is read can be read again",
  [fc.array(line), markdown],
  (head, body) => {
    let thread;
    try {
      thread = read(["---", ...head, "---", body].join("\n"));
    } catch (error) {
      return assert.ok(error instanceof Damage, error);
    }
    const again = read(renderThread(thread));
    assert.deepEqual([again.title, again.parentId, again.paths], [thread.title, thread.parentId, thread.paths]);
  },
  2000,
);
