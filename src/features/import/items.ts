import { git } from "../../git/run.ts";
import { MAX_PATHS } from "../../model/limits.ts";
import type { Store } from "../../store/locate.ts";
import { masked } from "../../store/secrets.ts";
import { variable } from "../../util/environment.ts";
import { statOf } from "../../util/files.ts";
import { clip, digest, plural } from "../../util/text.ts";
import { isoTime } from "../../util/time.ts";
import { filesNamedIn } from "../../view/by_file.ts";
import { entryAt } from "../../workspace/checkout_paths.ts";
import { GivenPaths } from "../../workspace/given_paths.ts";
import { dateIn, type SourceItem } from "./extraction.ts";
import { flattened, withoutPersonalPaths } from "./flatten.ts";
import { LONGEST_DIGEST } from "./record_text.ts";
import { type FileExtraction, OUTSIDE } from "./sources.ts";

/** A source's item that is fit to be stored. */
export interface Candidate {
  section: SourceItem["section"];
  text: string;
  at: string;
  until?: string;
  paths: string[];
  /** Those of its details that the source states, which a later import corrects. */
  stated: { at?: string; paths: string[] };
  source: string;
  /** The digest of its words, by which a later import knows it, however the item has been edited. */
  imported: string;
}

export interface Prepared extends FileExtraction {
  candidates: Candidate[];
  hasSecret: boolean;
}

const LONGEST = 4_000;

export function prepare(store: Store, extractions: readonly FileExtraction[]): Prepared[] {
  const top = store.checkout;
  const given = new GivenPaths(store);
  const home = variable("USERPROFILE") ?? variable("HOME");
  const undated = extractions.filter(({ source, items }) => !source.startsWith(OUTSIDE) && items.some(({ at }) => !at));
  const committed = commitDates(top, undated.map(({ source }) => source));
  const prepared: Prepared[] = [];
  for (const extraction of extractions) {
    const { source, path } = extraction;
    const file: Prepared = { ...extraction, omissions: [...extraction.omissions], candidates: [], hasSecret: false };
    for (const item of extraction.items) {
      // Before it is cut or its lines are joined, either of which could hide a secret from the rules.
      const safe = masked(item.text);
      file.hasSecret ||= safe !== item.text;
      const whole = flattened(withoutPersonalPaths(safe, top, home));
      const pointer = item.isDigest && !source.startsWith(OUTSIDE) ? source : undefined;
      const text = pointer ? `${clip(whole, LONGEST_DIGEST)} (${flattened(pointer)})` : clip(whole, LONGEST);
      if (!pointer && text !== whole) file.omissions.push(`the end of "${clip(whole, 40)}", which is too long`);
      const stated = (item.paths ?? []).filter((each) => !/^(?:~|[a-z]:)/i.test(each));
      const paths = [
        ...pointer ? [pointer] : [],
        ...stated,
        ...filesNamedIn(whole).filter((each) => each.includes("/") && entryAt(store, each)?.isFile),
      ];
      const recorded = [...new Set(paths.flatMap((each) => given.one(each) ?? []))];
      const surplus = recorded.length - MAX_PATHS;
      if (surplus > 0) file.omissions.push(`the last ${plural(surplus, "path")} of "${clip(whole, 40)}"`);
      file.candidates.push({
        section: item.section,
        text,
        at: item.at ?? committed.get(source) ?? isoTime(statOf(path)?.mtime?.getTime() ?? 0),
        until: item.until,
        paths: recorded.slice(0, MAX_PATHS),
        stated: { at: item.at, paths: stated.flatMap((each) => given.one(each) ?? []).slice(0, MAX_PATHS - 1) },
        source,
        imported: digest(`${item.section}\n${text}`),
      });
    }
    prepared.push(file);
  }
  return prepared;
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
