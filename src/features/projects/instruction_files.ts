import { basename, join } from "pathe";
import { LOADING, SHORTCUTS, WHEN_TO_SAVE } from "../../context/guidance.ts";
import { withBlock } from "../../markdown/marked_block.ts";
import type { Caller } from "../../session/caller.ts";
import type { Store } from "../../store/locate.ts";
import { statOf, textOf } from "../../util/files.ts";
import { canonical, isWithin } from "../../util/paths.ts";
import { Problem } from "../../util/problem.ts";
import { replaceFile } from "../../util/replace_file.ts";
import { requireStore, underLock } from "../../workspace/access.ts";

export const CLIENTS = ["agents", "claude", "cursor", "generic"] as const;
export type Client = typeof CLIENTS[number];

export const FOR_ANY_AGENT = "AGENTS.md";
const FOR_CLAUDE = "CLAUDE.md";

/** What agents load by themselves, from a folder that they work in. */
export const INSTRUCTION_FILES = [FOR_CLAUDE, "CLAUDE.local.md", ".claude/CLAUDE.md", FOR_ANY_AGENT, "GEMINI.md"];

const FILES: Record<Client, string> = {
  agents: FOR_ANY_AGENT,
  claude: FOR_CLAUDE,
  cursor: ".cursor/rules/threadmind.mdc",
  generic: ".threadmind/instructions.md",
};
const CURSOR_HEADER = "---\ndescription: ThreadMind memory\nalwaysApply: true\n---\n";
const BLOCK = ["## ThreadMind", WHEN_TO_SAVE, LOADING, SHORTCUTS].join("\n\n");

/** Goes by the name alone, in any case, and counts a personal `.local.md` beside any of them. */
export function isInstructionFile(path: string): boolean {
  const name = basename(path).toLowerCase().replace(/\.local\.md$/, ".md");
  return INSTRUCTION_FILES.some((file) => file.toLowerCase() === name);
}

/** Teaches agents that don't read a server's instructions. Either every file is written or none is. */
export function writeInstructionFiles(caller: Caller, clients: readonly Client[] = ["agents", "generic"]): string {
  const store = requireStore(caller);
  return underLock(store, "write", () => {
    const blocks = [...new Set(clients)].map((client) => ({
      file: FILES[client],
      text: BLOCK,
      header: client === "cursor" ? CURSOR_HEADER : "",
    }));
    return writeBlocks(store, blocks);
  });
}

export interface FileBlock {
  /** From the folder that has the store. */
  file: string;
  text: string;
  /** What a new file begins with. */
  header?: string;
  /** For a file's second block of ours. */
  name?: string;
}

export function writeBlocks(store: Store, blocks: readonly FileBlock[]): string {
  const plans = blocks.map(({ file, text, header = "", name }) => {
    // CLAUDE.md is often a link to AGENTS.md, and should stay one.
    const path = canonical(join(store.root, file));
    if (!isWithin(store.repo?.top ?? store.root, path) || path.includes("/.git/")) {
      throw new Problem(`${file} is a link that leads outside the repository.`, "Nothing was written.");
    }
    const before = textOf(path);
    if (before?.includes("\ufffd")) throw new Problem(`${file} is not UTF-8 text.`, "Save it again as UTF-8.");
    return { file, path, before, after: withBlock(before ?? header, text, file, name) };
  });
  return plans.map(({ file, path, before, after }) => {
    if (before === after) return `${file} is up to date.`;
    replaceFile(path, after, { flush: true, mode: (statOf(path)?.mode ?? 0o666) & 0o777 });
    return `${before === undefined ? "Created" : "Updated"} ${file}.`;
  }).join("\n");
}
