const CHUNK = 64 * 1024;
/** Room for a prompt with several pasted images. */
const LONGEST = 16 * 1024 * 1024;
const NEWLINE = 10;

/** Every line of a file of any size, which may be compressed with Zstandard. Undefined for one too long to hold. */
export async function* streamedLines(path: string): AsyncGenerator<string | undefined> {
  const decoder = new TextDecoder();
  let buffer = new Uint8Array(CHUNK);
  let length = 0;
  const hold = (part: Uint8Array): void => {
    const start = length;
    length += part.length;
    if (length > LONGEST) return;
    if (length > buffer.length) {
      const larger = new Uint8Array(Math.min(LONGEST, length * 2));
      larger.set(buffer);
      buffer = larger;
    }
    buffer.set(part, start);
  };
  const line = (): string | undefined => length > LONGEST ? undefined : decoder.decode(buffer.subarray(0, length));

  for await (const chunk of path.endsWith(".zst") ? decompressed(path) : chunksOf(path)) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      hold(chunk.subarray(start, end));
      yield line();
      length = 0;
      start = end + 1;
    }
    hold(chunk.subarray(start));
  }
  if (length) yield line();
}

/** Each chunk overwrites the one before. */
function* chunksOf(path: string): Generator<Uint8Array> {
  const file = Deno.openSync(path);
  try {
    const chunk = new Uint8Array(CHUNK);
    for (let count = file.readSync(chunk); count; count = file.readSync(chunk)) yield chunk.subarray(0, count);
  } finally {
    file.close();
  }
}

async function* decompressed(path: string): AsyncGenerator<Uint8Array> {
  const [fs, stream, zlib] = await Promise.all([import("node:fs"), import("node:stream"), import("node:zlib")]);
  // A failure ends the iteration with its error, so the callback has nothing to do.
  yield* stream.pipeline(fs.createReadStream(path), zlib.createZstdDecompress(), () => {});
}
