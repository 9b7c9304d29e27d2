// The files that the benchmark is given. Each is known by its keys.
import { detailsComment } from "../../src/markdown/details.ts";
import type { Folder } from "../../tests/support/sandbox.ts";
import { row } from "./measure.ts";

export interface RecallSet {
  /** Oldest first. */
  memories: { text: string; findBy?: string }[];
  tasks: { short: string; long: string; wanted: number[] }[];
}

export interface EverydaySet {
  /** For each of the memories. */
  findBy: string[];
  asks: { wanted: number; prompt: string; step: Step }[];
  knownBeforeLater: number;
  later: { prompt: string; helps: number[] }[];
}

export type Step = { command: string } | { file: string; text: string };

export function givenPaths(): string[] {
  return JSON.parse(Deno.env.get("BENCH_PATHS") ?? "[]");
}

export function recallSet(): RecallSet | undefined {
  return fileWith("memories");
}

export function everydaySet(): EverydaySet | undefined {
  return fileWith("asks");
}

function fileWith<T>(key: string): T | undefined {
  const files = givenPaths().filter((path) => path.endsWith(".json"));
  const found = files.map((path) => JSON.parse(Deno.readTextFileSync(path))).find((json) => key in json);
  if (!found) row(`skipped: give the path of a JSON file with "${key}"`, "");
  return found;
}

/** A project with these texts as main's decisions. Each further copy has its own words, as a larger memory would. */
export function projectWith(repo: Folder, name: string, memories: RecallSet["memories"], copies = 1): Folder {
  const folder = repo.at(`../${name}`, { THREADMIND_JOURNAL: "false" });
  folder.git("init", "-q");
  folder.tm("init", "App");
  const entries = Array.from({ length: copies }, (_, copy) =>
    memories.map(({ text, findBy }) => {
      const endings = [copy && ` (copy${copy})`, findBy && ` ${detailsComment({ findBy })}`];
      return `- ${text.trim().replace(/\n+/g, "\n  ")}${endings.filter(Boolean).join("")}`;
    })).flat();
  folder.write(".threadmind/threads/app/main.md", `\n## Decisions\n\n${entries.join("\n")}\n`, { append: true });
  folder.commit();
  return folder;
}
