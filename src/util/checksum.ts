/** Tells whether bytes have changed by accident. They must start at a multiple of four in their buffer. */
export function checksumOf(bytes: Uint8Array): number {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  let sum = bytes.length;
  for (let i = 0; i < words.length; i++) sum = Math.imul(sum ^ words[i]! ^ (sum >>> 15), 0x5bd1e995);
  for (let i = 4 * words.length; i < bytes.length; i++) sum = Math.imul(sum ^ bytes[i]! ^ (sum >>> 15), 0x5bd1e995);
  return sum;
}

/** Adds a whole number to a checksum, its lower 32 bits and then the rest. */
export function checksumWith(sum: number, value: number): number {
  const half = Math.imul(sum ^ value ^ (sum >>> 15), 0x5bd1e995);
  return Math.imul(half ^ (value / 2 ** 32) ^ (half >>> 15), 0x5bd1e995);
}
