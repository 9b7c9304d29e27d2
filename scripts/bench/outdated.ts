// Replays the latest commits of a real repository, with a decision saved on each, and counts the items then flagged.
import { BIN, type Folder } from "../../tests/support/sandbox.ts";
import { against, floorOf, medians, ms, processOf, row } from "./measure.ts";
import { givenPaths } from "./real_memory.ts";

const COMMITS = 100;
/** A save takes its paths from the edited files only if they are this few. */
const MOST_PATHS = 10;
const DEFINITION = /^\+\s*(?:export )?(?:async )?(?:def|func|function|fn)\s+(?:\([^)]*\) )?([A-Za-z_]\w{5,})\(/m;

interface Saved {
  mark: string;
  paths: string[];
  commit: string;
  /** A function that its commit defined. */
  name?: string;
}

export async function outdated(repo: Folder): Promise<void> {
  const sources = givenPaths().filter((path) => !path.endsWith(".json"));
  if (!sources.length) row("skipped: give the path of a git repository", "");
  for (const [i, source] of sources.entries()) {
    const folder = repo.at(`../replay-${i}`);
    const saved = replay(folder, source);
    const flagged = flaggedIn(folder, saved);
    const changed = saved.filter(({ commit, paths }) =>
      paths.length && folder.git("diff", "--name-only", commit, "HEAD", "--", ...paths)
    );
    row(`of ${saved.length} items, those whose files changed later`, `${changed.length}`);
    row("those that are flagged", `${flagged.length}`, against("10%", flagged.length <= saved.length / 10));

    const victim = saved.find((each) => each.name && !flagged.includes(each));
    if (!victim) row("skipped: no commit defined a function", "");
    else {
      deleteName(folder, victim.name!);
      const isFlagged = flaggedIn(folder, saved).includes(victim);
      row("an item whose function is then deleted is flagged", isFlagged ? "yes" : "no", against("yes", isFlagged));
    }
    await timeStarts(folder);
  }
}

/** Each item is saved while its work is uncommitted, as an agent would save it. */
function replay(folder: Folder, source: string): Saved[] {
  folder.git("init", "-q");
  folder.git("fetch", "-q", source, "HEAD");
  const [first, ...commits] = folder.git("rev-list", "--first-parent", "--reverse", `-${COMMITS + 1}`, "FETCH_HEAD")
    .split("\n");
  folder.git("reset", "-q", "--hard", first);
  folder.tm("init", "App");
  folder.commit();
  return commits.map((commit, i) => {
    const range = [`${commit}^`, commit];
    const edited = folder.git("diff", "--name-only", "--no-renames", ...range).split("\n").filter(Boolean);
    const name = DEFINITION.exec(folder.git("diff", "-U0", ...range))?.[1];
    const message = folder.git("log", "--no-merges", "--format=%s.", "-3", range.join("..")).replace(/\s+/g, " ");
    const [mark, paths] = [`Decision ${i + 1}:`, edited.length > MOST_PATHS ? [] : edited];
    folder.git("restore", "--source", commit, "--staged", "--worktree", "--", ".", ":!.threadmind");
    const text = `${mark} ${message}${name ? ` That is done in ${name}().` : ""}`;
    folder.tm("save", "-s", "decisions", ...paths.map((path) => `--path=${path}`), "--", text);
    folder.commit();
    return { mark, paths, name, commit: folder.git("rev-parse", "HEAD") };
  });
}

function flaggedIn(folder: Folder, saved: Saved[]): Saved[] {
  const lines = folder.tm("context").split("\n").filter((line) => line.includes("[possibly stale"));
  return saved.filter(({ mark }) => lines.some((line) => line.includes(mark)));
}

function deleteName(folder: Folder, name: string): void {
  for (const file of folder.git("grep", "-lw", name, "--", ".", ":!.threadmind").split("\n")) {
    folder.write(file, folder.read(file).split("\n").filter((line) => !line.includes(name)).join("\n"));
  }
  folder.commit();
}

async function timeStarts(folder: Folder): Promise<void> {
  let sessions = 0;
  const start = async (): Promise<number> => {
    const input = { session_id: `session-${++sessions}`, source: "startup", cwd: folder.path };
    const before = performance.now();
    await processOf(folder, [BIN, "hook", "session-start"], input, "(active)")();
    return performance.now() - before;
  };
  const { floor, first, next } = await medians(11, {
    floor: floorOf(folder),
    first: () => (folder.commit(), start()),
    next: start,
  }, { rotates: false });
  row("the first start after a commit", ms(first), `${(first / floor).toFixed(1)} x floor`);
  row("the next", ms(next), `${(next / floor).toFixed(1)} x floor`);
}
