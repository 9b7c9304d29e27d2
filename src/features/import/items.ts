import { join } from "pathe";
import { git } from "../../git/run.ts";
import { flattened, withoutPersonalPaths } from "./flatten.ts";
import { dateIn, type Entry } from "./reading.ts";
import { MAX_PATHS } from "../../model/limits.ts";
import { filesNamedIn } from "../../view/by_file.ts";
import type { Store } from "../../store/locate.ts";
import { masked } from "../../store/secrets.ts";
import { variable } from "../../util/environment.ts";
import { statOf } from "../../util/files.ts";
import { clip, digest } from "../../util/text.ts";
import { isoTime } from "../../util/time.ts";
import { pathInCheckout } from "../../workspace/described_files.ts";
import { type FileReading, OUTSIDE } from "./sources.ts";

/** An entry that is fit to be stored. */
export interface Candidate {
  section: Entry["section"];
  text: string;
  at: string;
  paths: string[];
  source: string;
  /** The digest of its words, by which a later import knows it, however the item has been edited. */
  imported: string;
}

export interface Prepared extends FileReading {
  candidates: Candidate[];
  hasSecret: boolean;
}

const LONGEST_DIGEST = 700;
const LONGEST = 4_000;

export async function prepare(store: Store, readings: readonly FileReading[]): Promise<Prepared[]> {
  const top = store.checkout;
  const home = variable("HOME");
  const undated = readings.filter(({ source, entries }) =>
    !source.startsWith(OUTSIDE) && entries.some(({ at }) => !at)
  );
  const committed = commitDates(top, undated.map(({ source }) => source));
  const prepared: Prepared[] = [];
  for (const reading of readings) {
    const { source, path } = reading;
    const file: Prepared = { ...reading, omissions: [...reading.omissions], candidates: [], hasSecret: false };
    for (const entry of reading.entries) {
      // Before it is cut or its lines are joined, either of which could hide a secret from the rules.
      const safe = await masked(entry.text);
      file.hasSecret ||= safe !== entry.text;
      const whole = flattened(withoutPersonalPaths(safe, top, home));
      const pointer = entry.isDigest && !source.startsWith(OUTSIDE) ? source : undefined;
      const text = pointer ? `${clip(whole, LONGEST_DIGEST)} (${flattened(pointer)})` : clip(whole, LONGEST);
      if (!pointer && text !== whole) file.omissions.push(`the end of "${clip(whole, 40)}", which is too long`);
      const stated = (entry.paths ?? []).filter((each) => !/^(?:~|[a-z]:)/i.test(each));
      const paths = [
        ...pointer ? [pointer] : [],
        ...stated,
        ...filesNamedIn(whole).filter((each) => isFile(top, each)),
      ];
      file.candidates.push({
        section: entry.section,
        text,
        at: entry.at ?? committed.get(source) ?? isoTime(statOf(path)?.mtime?.getTime() ?? 0),
        paths: [...new Set(paths.flatMap((each) => recorded(store, each) ?? []))].slice(0, MAX_PATHS),
        source,
        imported: digest(`${entry.section}\n${text}`),
      });
    }
    prepared.push(file);
  }
  return prepared;
}

/** A text may name what no file system can look up. */
function isFile(top: string, path: string): boolean {
  try {
    return path.includes("/") && statOf(join(top, path))?.isFile === true;
  } catch {
    return false;
  }
}

function recorded(store: Store, path: string): string | undefined {
  try {
    return pathInCheckout(store, path);
  } catch {
    return undefined;
  }
}

/** When each file was last committed. A clone gives every file the same time on disk. */
function commitDates(top: string, files: readonly string[]): Map<string, string | undefined> {
  const dates = new Map<string, string | undefined>();
  if (!files.length) return dates;
  const folders = new Set(files.map((file) => file.replace(/\/[^/]*$/, "")));
  const log = git(top, "--literal-pathspecs", "log", "-z", "--format=%x01%aI", "--name-only", "--", ...folders) ?? "";
  for (const commit of log.split("\x01").reverse()) {
    const [date, ...names] = commit.split(/\0\n?/);
    for (const name of names) dates.set(name, dateIn(date));
  }
  return dates;
}
