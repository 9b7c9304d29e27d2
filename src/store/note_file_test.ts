import assert from "node:assert/strict";
import * as fc from "fast-check";
import { anyText, holds, markdown } from "../../tests/support/arbitrary.ts";
import { applyNotes, changeBetween } from "../model/note.ts";
import { blocksIn, parseSummary } from "../model/summary.ts";
import { newThread } from "../model/thread.ts";
import { Damage } from "../util/problem.ts";
import { noteId, parseNote, renderNote } from "./note_file.ts";
import { parseThread, renderThread } from "./thread_file.ts";

const state = fc.tuple(markdown, fc.constantFrom("active", "done"), fc.subarray(["a.ts", "b.ts", "c.ts"]))
  .map(([text, status, paths]) => newThread("t", { author: "ann", status, paths, summary: parseSummary(text) }));
const replacing = fc.subarray(["state", "decisions"]);
const stored = (change, time, author = "ann") => {
  const id = noteId(time);
  return parseNote(id, renderNote({ ...change, id, at: new Date(time).toISOString(), author, branch: "b" }), "note");
};
const said = ({ summary, status, paths }) => [blocksIn(summary).map(({ source }) => source), status, paths.toSorted()];

holds(
  "a note, written and read back, turns one state into the other",
  [state, state, replacing],
  (before, after, names) => {
    assert.deepEqual(said(applyNotes(before, [stored(changeBetween(before, after, names), 1)], "solo")), said(after));
  },
  1_000,
);

holds(
  "folding any number of notes into the file changes no reader's view",
  [
    state,
    fc.array(fc.tuple(state, state, replacing, fc.constantFrom("ann", "bo")), { maxLength: 5 }),
    fc.nat(5),
    fc.constantFrom("solo", "team"),
  ],
  (file, changes, count, mode) => {
    const notes = changes.map(([before, after, names, author], i) =>
      stored(changeBetween(before, after, names), i, author)
    );
    const folded = parseThread("t", renderThread(applyNotes(file, notes.slice(0, count), mode)), "file");
    assert.deepEqual(
      said(applyNotes(folded, notes.slice(count), mode)),
      said(applyNotes(file, notes, mode)),
    );
  },
  600,
);

const line = fc.tuple(
  fc.constantFrom("author", "time", "replaces", "status", "deleted", "paths", "parentId", "x"),
  anyText,
);
holds(
  "any note is read or called damaged",
  [anyText, fc.array(line, { maxLength: 4 }), markdown],
  (id, lines, body) => {
    try {
      const note = parseNote(
        id.length % 2 ? id : noteId(5),
        `---\n${lines.map((each) => each.join(": ")).join("\n")}\n---\n${body}`,
        "note",
      );
      renderThread(applyNotes(newThread("t"), [note], "solo"));
    } catch (error) {
      assert.ok(error instanceof Damage, error);
    }
  },
);
