// What the command hands to the page's script.
import type { State } from "../../model/view.ts";

export interface PageData {
  title: string;
  /** When it was written, and the thread that its states are seen from. */
  day: string;
  activeThread: string;
  hasPersonal: boolean;
  /** The tree, depth first, and then the memories beside it. */
  threads: PageThread[];
  items: PageItem[];
  findings: PageFinding[];
}

export interface PageThread {
  id: string;
  title: string;
  depth: number;
  status: "open" | "landed" | "done" | "abandoned" | "damaged" | "beside";
}

export interface PageItem {
  id: string;
  kind: string;
  /** Its sub-headings, and its Markdown without the list's marker. */
  topics?: string[];
  text: string;
  state: State;
  /** What must be said of it, other than what has replaced it. */
  mark?: string;
  /** The thread that stores it, and the one that it counts as part of. */
  thread: string;
  home: string;
  author?: string;
  /** A day or an ISO time. */
  at?: string;
  until?: string;
  paths: string[];
  findBy?: string;
  /** A place in `items`, since copies of an item share their id. */
  replacedBy?: number;
  retract?: string;
}

export interface PageFinding {
  kind: string;
  title: string;
  /** Only the first few are quoted. The user's own sentences have no id. */
  quotes: { letter: string; text: string; id?: string; thread?: string; date?: string }[];
  unquoted: number;
  ids: string[];
  steps: { advice: string; command: string }[];
}
