import type { Document } from "../../model/document.ts";
import { type Damage, explain, Problem } from "../../util/problem.ts";

/** A store's thread that is read beside the project: an included `main`, or one of the user's own. */
export interface Neighbour {
  kind: "included" | "personal";
  /** What it is called, and for an included one its folder as it was given. */
  id: string;
  name: string;
  /** All that its content depends on. */
  files: string[];
  read(): Content;
}

export interface Content {
  documents: Document[];
  /** Why some of it, or all, is missing. */
  faults: string[];
}

/** Nothing that is wrong with another store may keep the project's own memory from loading. */
export function orFault<T>(read: () => T, withFault: (fault: string) => T): T {
  try {
    return read();
  } catch (error) {
    const isOfFile = error instanceof Error && (error.name in Deno.errors || "code" in error);
    if (!(error instanceof Problem) && !isOfFile) throw error;
    return withFault(explain(error));
  }
}

/** Its thread and its files' fingerprints mean nothing here, and a bare heading is no item. */
export function contentOf(documents: readonly Document[], damage: Iterable<Damage>): Content {
  return {
    documents: documents.filter(({ kind }) => kind !== "heading").map((document) => ({
      ...document,
      details: { ...document.details, thread: undefined, was: undefined },
    })),
    faults: [...damage].map(explain),
  };
}
