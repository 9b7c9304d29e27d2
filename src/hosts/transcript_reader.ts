import type { Answer, Meter, TranscriptReader } from "../session/meter.ts";
import { ifPresent, statOf, withFile } from "../util/files.ts";
import { type Line, linesBackwards, linesForwards } from "../util/lines.ts";
import { delay } from "../util/time.ts";

/** The rows of the main conversation that matter to the meter. */
export type Row =
  | { kind: "answer"; answer: Answer; isFinal: boolean; text?: string; source: string }
  | { kind: "compaction" }
  | { kind: "user" };

type RowOf = (line: Line) => Row | undefined;

const LAG_MS = 500;
const POLL_MS = 10;
/** The transcript is never more than a few answers behind a save. */
const ANSWERS_TO_A_SAVE = 5;

interface Tail {
  row?: Row;
  /** False if a prompt or a tool result comes after it. */
  isAnswered: boolean;
  offset: number;
}

/** Reads transcripts that have one row to a line. */
export function transcriptReader(rowOf: RowOf): TranscriptReader {
  return {
    latest(transcript) {
      const { row, offset } = tailOf(transcript, rowOf);
      return { answer: row?.kind === "answer" ? row.answer : undefined, offset };
    },

    marked: (transcript, meter) => reading(transcript, (file, size) => findMarked(file, size, meter, rowOf)),

    wasCompactedAfter: (transcript, offset) =>
      reading(transcript, (file, size) => {
        for (const line of linesForwards(file, offset, size)) if (rowOf(line)?.kind === "compaction") return true;
        return false;
      }) ?? false,

    async awaitAnswer(transcript, { text, not }) {
      for (let waited = 0, seen = -1; waited < LAG_MS; waited += POLL_MS) {
        if ((statOf(transcript)?.size ?? 0) !== seen) {
          const { row, isAnswered, offset } = tailOf(transcript, rowOf);
          if (row?.kind === "answer" && row.isFinal && isAnswered && row.answer.id !== not) {
            if (!text || row.text === undefined || text.trim().endsWith(row.text.trim())) return;
          }
          seen = offset;
        }
        await delay(POLL_MS);
      }
    },
  };
}

/** The last answer or compaction. */
function tailOf(transcript: string, rowOf: RowOf): Tail {
  return reading(transcript, (file, offset): Tail => {
    let isAnswered = true;
    for (const line of linesBackwards(file, offset)) {
      const row = rowOf(line);
      if (row?.kind === "user") isAnswered = false;
      else if (row) return { row, isAnswered, offset };
    }
    return { isAnswered: false, offset };
  }) ?? { isAnswered: false, offset: 0 };
}

function findMarked(
  file: Deno.FsFile,
  size: number,
  { mark, size: sizeBefore }: Meter,
  rowOf: RowOf,
): Answer | undefined {
  if (mark.kind === "save" && !mark.call) return undefined;
  let isCompacted = false;
  let passed = 0;
  for (const line of linesForwards(file, mark.offset, size)) {
    const row = rowOf(line);
    isCompacted ||= row?.kind === "compaction";
    if (row?.kind !== "answer") continue;
    if (mark.kind === "") return row.answer;
    if (mark.kind === "compaction" && (isCompacted || !sizeBefore || row.answer.size < sizeBefore)) return row.answer;
    if (mark.kind === "save" && row.source.includes(`"${mark.call}"`)) return row.answer;
    if (mark.kind === "save" && ++passed > ANSWERS_TO_A_SAVE) break;
  }
  return undefined;
}

/** Undefined until the host has created the file. */
export function reading<T>(transcript: string, use: (file: Deno.FsFile, size: number) => T): T | undefined {
  const info = transcript ? statOf(transcript) : undefined;
  return info?.isFile
    ? ifPresent(() => withFile(transcript, { read: true }, (file) => use(file, info.size)))
    : undefined;
}
