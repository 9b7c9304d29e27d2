import assert from "node:assert/strict";
import * as fc from "fast-check";
import { checksumOf, checksumWith } from "./checksum.ts";

Deno.test("a checksum tells any one bit of some bytes, the last few included", () => {
  fc.assert(
    fc.property(
      fc.uint8Array({ minLength: 1, maxLength: 4_000, size: "max" }),
      fc.nat(),
      fc.nat(7),
      (bytes, place, bit) => {
        const changed = bytes.map((byte, i) => i === place % bytes.length ? byte ^ (1 << bit) : byte);
        assert.notEqual(checksumOf(changed), checksumOf(bytes));
      },
    ),
    { seed: 21, numRuns: 500 },
  );
});

Deno.test("a checksum tells any one bit of a time, a size or an inode, and the order of two", () => {
  const whole = fc.bigInt({ min: 0n, max: 2n ** 53n - 1n });
  fc.assert(
    fc.property(fc.integer(), whole, fc.nat(52), (sum, value, bit) => {
      const [one, other] = [value, value ^ (1n << BigInt(bit))].map(Number);
      assert.notEqual(checksumWith(sum, one), checksumWith(sum, other));
      assert.notEqual([one, other].reduce(checksumWith, sum), [other, one].reduce(checksumWith, sum));
    }),
    { seed: 21, numRuns: 2_000 },
  );
});
