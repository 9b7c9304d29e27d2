/** A line too long to hold is given by its two ends, which is where a row's type and usage are. */
export type Line = { whole: string } | { head: string; tail: string };

const CHUNK = 64 * 1024;
const LONGEST_WHOLE = 256 * 1024;
const ENDS = 8 * 1024;
/** How far to look in either direction. Time and memory must not grow with the file. */
const REACH = 48 * 1024 * 1024;
const NEWLINE = 10;

const chunk = new Uint8Array(CHUNK);
const decoder = new TextDecoder();

/** The lines that end by `size`, last first. */
export function* linesBackwards(file: Deno.FsFile, size: number): Generator<Line> {
  let lineEnd = size;
  for (let end = size; end > 0 && size - end < REACH; end -= CHUNK) {
    const start = Math.max(0, end - CHUNK);
    const bytes = read(file, start, chunk.subarray(0, end - start));
    for (let at = bytes.length; at > 0 && (at = bytes.lastIndexOf(NEWLINE, at - 1)) >= 0; lineEnd = start + at) {
      if (lineEnd > start + at + 1) yield lineAt(file, start + at + 1, lineEnd, bytes, start);
    }
    if (start === 0 && lineEnd > 0) yield lineAt(file, 0, lineEnd, bytes, start);
  }
}

export function* linesForwards(file: Deno.FsFile, from: number, size: number): Generator<Line> {
  let lineStart = from;
  for (let start = from; start < size && start - from < REACH; start += CHUNK) {
    const bytes = read(file, start, chunk.subarray(0, Math.min(CHUNK, size - start)));
    for (let at = -1; (at = bytes.indexOf(NEWLINE, at + 1)) >= 0; lineStart = start + at + 1) {
      yield lineAt(file, lineStart, start + at, bytes, start);
    }
    if (start + CHUNK >= size && lineStart < size) yield lineAt(file, lineStart, size, bytes, start);
  }
}

function lineAt(file: Deno.FsFile, start: number, end: number, loaded: Uint8Array, loadedAt: number): Line {
  const text = (from: number, to: number): string => {
    const isLoaded = from >= loadedAt && to <= loadedAt + loaded.length;
    return decoder.decode(
      isLoaded ? loaded.subarray(from - loadedAt, to - loadedAt) : read(file, from, new Uint8Array(to - from)),
    );
  };
  if (end - start <= LONGEST_WHOLE) return { whole: text(start, end) };
  return { head: text(start, start + ENDS), tail: text(end - ENDS, end) };
}

function read(file: Deno.FsFile, position: number, into: Uint8Array): Uint8Array {
  file.seekSync(position, Deno.SeekMode.Start);
  let filled = 0;
  for (let count; filled < into.length && (count = file.readSync(into.subarray(filled)));) filled += count;
  return into.subarray(0, filled);
}

/** A line, or the two ends of a long one. */
export function endsOf(line: Line): string {
  return "whole" in line ? line.whole : line.head + line.tail;
}
