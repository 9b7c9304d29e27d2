/** Given one long run, V8 starts slowly, and then compiles the loop three times. With short ones it takes half as long. */
const WORDS_AT_ONCE = 256;

/** Tells whether bytes have changed by accident. They must start at a multiple of four in their buffer. */
export function checksumOf(bytes: Uint8Array): number {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  let sum = bytes.length;
  for (let i = 0; i < words.length; i += WORDS_AT_ONCE) sum = withWords(sum, words.subarray(i, i + WORDS_AT_ONCE));
  return bytes.subarray(4 * words.length).reduce(mixed, sum);
}

/** Adds a whole number to a checksum, its lower 32 bits and then the rest. */
export function checksumWith(sum: number, value: number): number {
  return mixed(mixed(sum, value), value / 2 ** 32);
}

/** A call in this loop would be slow. */
function withWords(sum: number, words: Int32Array): number {
  for (let i = 0; i < words.length; i++) sum = Math.imul(sum ^ words[i]! ^ (sum >>> 15), 0x5bd1e995);
  return sum;
}

function mixed(sum: number, word: number): number {
  return Math.imul(sum ^ word ^ (sum >>> 15), 0x5bd1e995);
}
