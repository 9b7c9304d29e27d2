import { basename } from "pathe";
import type { Repo } from "./repo.ts";
import { type GitResult, gitWithin } from "./run.ts";

/** A changelog goes on naming what has been deleted, and so does the memory itself. */
const PROSE = [".md", ".mdx", ".rst", ".adoc", ".txt"];
const NOT_CODE = [...PROSE, ".threadmind/*"].map((ending) => `:(exclude,icase)*${ending}`);
/** The user's settings must not change what it prints. */
const GREP = [
  "-z",
  "-I",
  "-F",
  "--full-name",
  "--no-line-number",
  "--no-column",
  "--no-color",
  "--no-recurse-submodules",
];
const MOST_COMMITS = 2_000;
/** In percent, how alike two files must be for one to be the other, renamed. The first is git's own measure. */
const LEAST_LIKENESS = { anyName: 50, sameName: 20 };

export interface LoggedCommit {
  id: string;
  /** In seconds. */
  time: number;
  text: string;
}

/** There was no time left, or git can't say, as in a clone that lacks some content. */
export class Unanswered extends Error {
  constructor(readonly why: { isOutOfTime: boolean }) {
    super();
  }
}

/** Questions about a repository's code, which together may take only so long. Each may throw `Unanswered`. */
export class CodeSearch {
  readonly #deadline: number;
  #oldest?: string;

  constructor(readonly repo: Repo, milliseconds: number) {
    this.#deadline = performance.now() + milliseconds;
  }

  /** For each of the names that is a whole word somewhere, one file that has it. With no `files`, all are searched. */
  placesOf(names: readonly string[], where: "HEAD" | "on disk", files?: readonly string[]): Map<string, string> {
    const places = new Map<string, string>();
    if (!names.length || files?.length === 0) return places;
    const options = [...GREP, "-o", "-w"];
    const patterns = names.flatMap((name) => ["-e", name]);
    const source = where === "HEAD" ? where : "--untracked";
    const output = this.#git("grep", ...options, ...patterns, source, "--", ...literal(files ?? ["."]), ...NOT_CODE);
    for (const [, file, name] of output.matchAll(/^(.*)\0(.*)$/gm)) {
      if (!places.has(name!)) places.set(name!, where === "HEAD" ? file!.slice("HEAD:".length) : file!);
    }
    return places;
  }

  /** For each of the names that a file or a folder in HEAD goes by, one such file. With no `files`, all are looked at. */
  namesakesOf(names: readonly string[], files?: readonly string[]): Map<string, string> {
    if (!names.length) return new Map();
    const namesIn = (file: string): string[] => namesInPath(file).filter((name) => names.includes(name));
    const present = this.inHead(files?.filter((file) => namesIn(file).length));
    return new Map(present.flatMap((file) => namesIn(file).map((name) => [name, file])));
  }

  /** The lines on disk that have any of these texts, apart from the memory's own. */
  linesWith(texts: readonly string[]): { path: string; text: string }[] {
    const patterns = texts.flatMap((text) => ["-e", text]);
    const output = this.#git("grep", ...GREP, ...patterns, "--untracked", "--", ".", ":(exclude)*.threadmind/*");
    return [...output.matchAll(/^(.*?)\0(.*)$/gm)].map(([, path, text]) => ({ path: path!, text: text! }));
  }

  /** Those of some files and folders that HEAD has. With no `paths`, all of its files. */
  inHead(paths?: readonly string[]): string[] {
    if (paths?.length === 0) return [];
    const selection = paths ? ["-t", "HEAD", "--", ...paths] : ["-r", "HEAD"];
    return recordsIn(this.#git("--literal-pathspecs", "ls-tree", "-z", "--name-only", ...selection));
  }

  /** The files on disk that git doesn't ignore, and whose paths end in one of these. */
  onDisk(endings: readonly string[]): string[] {
    if (!endings.length) return [];
    const patterns = endings.map((ending) => `*${ending.replace(/[*?[\\]/g, "?")}`);
    return recordsIn(this.#git("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ...patterns));
  }

  /** Undefined if this clone no longer has the commit. */
  changedSince(commit: string): string[] | undefined {
    const { outcome, stdout } = this.#run("diff-tree", "-z", "-r", "--name-only", "--no-renames", commit, "HEAD");
    return outcome === "succeeded" ? recordsIn(new TextDecoder().decode(stdout)) : undefined;
  }

  /** By name, the time in seconds of the last commit that took a line with it out of one of these files. */
  removalsOf(names: readonly string[], files: readonly string[]): Map<string, number> {
    const times = new Map<string, number>();
    if (!names.length) return times;
    const pattern = names.map((name) => name.replaceAll("$", "[$]")).join("|");
    const options = ["-p", "-U0", "--no-ext-diff", "--no-textconv", `-G${pattern}`];
    for (const { time, text } of this.#log(options, files)) {
      const words = new Set(text.match(/^-.*/gm)?.flatMap((line) => line.match(/[\w$]+/g) ?? []));
      for (const name of names) if (words.has(name) && !times.has(name)) times.set(name, time);
    }
    return times;
  }

  /** By file or folder, the last commit that deleted it or a file in it. */
  deletionsOf(paths: readonly string[]): Map<string, LoggedCommit> {
    const commits = new Map<string, LoggedCommit>();
    for (const commit of paths.length ? this.#log(["-z", "--name-only", "--diff-filter=D"], paths) : []) {
      const deleted = recordsIn(commit.text).map((file) => `${file.trimStart()}/`);
      for (const path of paths) {
        if (!commits.has(path) && deleted.some((file) => file.startsWith(`${path}/`))) commits.set(path, commit);
      }
    }
    return commits;
  }

  /** By path, what one of these commits renamed it to. */
  renamesIn(commits: readonly string[]): Map<string, string> {
    if (!commits.length) return new Map();
    const show = (likeness: string): GitResult =>
      this.#run("show", "-z", "--format=", "--name-status", "--diff-filter=R", likeness, "-l300", ...commits, "--");
    const inexact = show(`-M${LEAST_LIKENESS.sameName}%`);
    // A partial clone lacks the old content that an inexact rename is found by.
    const { stdout } = inexact.outcome === "succeeded" ? inexact : show("-M100%");
    const renames = new TextDecoder().decode(stdout).matchAll(/R(\d+)\0([^\0]+)\0([^\0]+)\0/g);
    const likely = [...renames].filter(([, likeness, from, to]) =>
      Number(likeness) >= LEAST_LIKENESS.anyName || basename(from!) === basename(to!)
    );
    return new Map(likely.map(([, , from, to]) => [from!, to!]));
  }

  #log(options: readonly string[], paths: readonly string[]): LoggedCommit[] {
    // A count would limit only what is shown, and a path that never existed would be looked for in all of history.
    this.#oldest ??= this.#git("rev-list", "-1", `--skip=${MOST_COMMITS}`, "HEAD").trim();
    const range = this.#oldest ? `${this.#oldest}..HEAD` : "HEAD";
    const format = "--format=%x01%H %ct";
    // A partial clone's log fails where its content ends, and what it has shown by then is true.
    const { stdout } = this.#run(
      "log",
      "--no-color",
      "--no-renames",
      format,
      ...options,
      range,
      "--",
      ...literal(paths),
    );
    return [...new TextDecoder().decode(stdout).matchAll(/\x01(\w+) (\d+)([^\x01]*)/g)]
      .map(([, id, time, text]) => ({ id: id!, time: Number(time), text: text! }));
  }

  /** `git grep` also fails when it finds nothing, and then says nothing. */
  #git(...args: string[]): string {
    const { outcome, stdout, stderr } = this.#run(...args);
    if (outcome === "not found" || (outcome === "failed" && stderr.length)) {
      throw new Unanswered({ isOutOfTime: false });
    }
    return new TextDecoder().decode(stdout);
  }

  #run(...args: string[]): GitResult {
    const left = Math.ceil(this.#deadline - performance.now());
    const result = left > 0 ? gitWithin(left, this.repo.top, args) : undefined;
    if (!result || result.outcome === "timed out") throw new Unanswered({ isOutOfTime: true });
    return result;
  }
}

/** The folders of a file of code, and its own name without the ending. */
function namesInPath(file: string): string[] {
  const isCode = !file.includes(".threadmind/") && !PROSE.some((ending) => file.toLowerCase().endsWith(ending));
  return isCode ? file.replace(/\.\w+$/, "").split("/") : [];
}

function literal(paths: readonly string[]): string[] {
  return paths.map((path) => `:(literal)${path}`);
}

function recordsIn(output: string): string[] {
  return output.split("\0").filter(Boolean);
}
