import type { Caller } from "../../session/caller.ts";
import { allConversations } from "../../session/conversation.ts";
import { archiveSummary } from "../../session/journal/archive.ts";
import { entryLine, importedFileOf } from "../../session/journal/entries.ts";
import type { TranscriptArchive } from "../../session/journal/past.ts";
import { DEFAULT_OPTIONS } from "../../session/options.ts";
import { appendLocal, readLocal } from "../../store/local.ts";
import type { Store } from "../../store/locate.ts";
import { statOf } from "../../util/files.ts";
import { sumOf } from "../../util/lists.ts";
import { explain, Problem } from "../../util/problem.ts";
import { compare } from "../../util/text.ts";
import { requireStore, underLock } from "../../workspace/access.ts";
import { KnownWords } from "./known_words.ts";
import { directoryTest, type Kept, keptIn, removedCheckoutTest, type Scan, type Transcript } from "./transcripts.ts";

/** Half of what private records may take, so that an import doesn't push out the threads' history. */
const MOST_IMPORTED = 50 * 1024 * 1024;
/** About what the journal adds to each text. */
const ENTRY_BYTES = 80;

/** What a transcript has that is new. The texts are read again to be written, so that they are never all in memory. */
export interface Addition {
  transcript: Transcript;
  /** Their places among the transcript's texts. */
  places: Set<number>;
  summaries: number;
  bytes: number;
  from: number;
  to: number;
}

export interface HistoryPlan {
  additions: Addition[];
  /** How many conversations there is no room for. They are the oldest. */
  leftOut: number;
  /** What couldn't be read, and why. */
  troubles: string[];
}

/** Told the part that is done, from 0 to 1. */
export type Progress = (part: number) => void;

/** Finds what this repository's transcripts have that its journal and archive lack. Changes nothing. */
export async function planHistoryImport(
  caller: Caller,
  histories: readonly { agent: string; history: TranscriptArchive }[],
  progress: Progress,
): Promise<HistoryPlan> {
  const store = requireStore(caller);
  requireJournal(store, caller);
  const troubles: string[] = [];
  const transcripts = histories.flatMap(({ agent, history }) => {
    try {
      return transcriptsOf(agent, history);
    } catch (error) {
      troubles.push(`${agent}: ${explain(error)}`);
      return [];
    }
  }).sort((a, b) => a.createdAt - b.createdAt || compare(a.path, b.path));

  const known = new KnownWords(store);
  const read = transcriptsReader(store, caller, transcripts, progress, troubles);
  const found: Addition[] = [];
  for (const transcript of transcripts) {
    const isNew = known.meeting(transcript.conversation);
    const addition: Addition = { transcript, places: new Set(), summaries: 0, bytes: 0, from: Infinity, to: 0 };
    for await (const [place, kept] of read(transcript)) if (isNew(kept)) include(addition, place, kept);
    if (addition.places.size) found.push(addition);
  }

  let room = MOST_IMPORTED - known.importedBytes;
  const additions: Addition[] = [];
  for (const addition of found.sort((a, b) => b.to - a.to)) {
    room -= addition.bytes;
    if (room >= 0) additions.push(addition);
  }
  return { additions, leftOut: found.length - additions.length, troubles };
}

/** Returns what was added, and what couldn't be read. The lock is held for one text at a time, so that no hook waits. */
export async function carryOutHistoryImport(
  caller: Caller,
  { additions }: HistoryPlan,
  progress: Progress,
): Promise<{ words: number; summaries: number; troubles: string[] }> {
  const store = requireStore(caller);
  const result = { words: 0, summaries: 0, troubles: [] as string[] };
  const transcripts = additions.map(({ transcript }) => transcript);
  const read = transcriptsReader(store, caller, transcripts, progress, result.troubles);
  for (const { transcript, places } of additions) {
    const file = importedFileOf(transcript.conversation, caller.clock());
    // Another import may have run while this one's plan was waiting for an answer.
    const written = readLocal(store, file) ?? "";
    for await (const [place, { kind, text, at }] of read(transcript)) {
      if (!places.has(place)) continue;
      if (kind === "summary") {
        underLock(store, "write", () => archiveSummary(store, transcript.conversation, text, at));
        result.summaries++;
        continue;
      }
      const line = entryLine("", { kind, text }, at);
      if (written.includes(line)) continue;
      appendLocal(store, file, line);
      result.words++;
    }
  }
  return result;
}

/** A terminal doesn't see the options that are set in an agent, but the latest conversation has recorded them. */
function requireJournal(store: Store, caller: Caller): void {
  const latest =
    allConversations(store).filter(({ options }) => options.areKnown).sort((a, b) => b.start.at - a.start.at)[0];
  if (caller.defaults?.().journal !== false && latest?.options.journal !== false) return;
  throw new Problem(
    "Nothing was imported: the `journal` option is off, here or in this repository's latest conversation.",
    "Turn it on and start a conversation, then try again.",
  );
}

function transcriptsOf(agent: string, history: TranscriptArchive): Transcript[] {
  return history.transcripts().flatMap((found) => {
    const info = statOf(found.path);
    const createdAt = (info?.birthtime ?? info?.mtime)?.getTime() ?? 0;
    return info?.isFile ? [{ ...found, agent, history, size: info.size, createdAt }] : [];
  });
}

function include(addition: Addition, place: number, { kind, text, at }: Kept): void {
  addition.places.add(place);
  if (kind === "summary") addition.summaries++;
  addition.bytes += new TextEncoder().encode(text).length + ENTRY_BYTES;
  addition.from = Math.min(addition.from, at);
  addition.to = Math.max(addition.to, at);
}

/** Reads these transcripts one by one, giving each text with its place. What can't be read goes to `troubles`. */
function transcriptsReader(
  store: Store,
  caller: Caller,
  transcripts: readonly Transcript[],
  progress: Progress,
  troubles: string[],
): (transcript: Transcript) => AsyncGenerator<[number, Kept]> {
  const total = sumOf(transcripts, ({ size }) => size) || 1;
  const isOurs = directoryTest(store);
  const wasOurs = removedCheckoutTest(store);
  let done = 0;
  return async function* (transcript) {
    const end = done + transcript.size;
    let hasLongLine = false;
    const onLine: Scan["onLine"] = (size) => {
      hasLongLine ||= size === undefined;
      done = Math.min(end, done + (size ?? 0));
      progress(done / total);
    };
    let place = 0;
    try {
      for await (
        const kept of keptIn(transcript, { caller: { ...caller, options: DEFAULT_OPTIONS }, isOurs, wasOurs, onLine })
      ) {
        yield [place++, kept];
      }
    } catch (error) {
      troubles.push(`${transcript.path}: ${explain(error)}`);
    }
    if (hasLongLine && place) troubles.push(`${transcript.path}: a line of over 16 MB`);
    done = end;
  };
}
