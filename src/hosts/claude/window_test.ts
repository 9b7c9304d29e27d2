import assert from "node:assert/strict";
import { windowOf } from "../../../plugin/hooks/shared.ts";
import { inferWindow } from "./window.ts";

const NO_WINDOW = { compactsAt: 0, inferred: 0, model: 0, peak: 0 };

Deno.test("the window is the option, the mod's, the status line's, the model's up to 400k, or 200k, stepping up", () => {
  const all = { compactsAt: 467_000, inferred: 600_000, model: 1e6, peak: 0 };
  const windows = [
    windowOf(all, 123_000),
    windowOf(all, 0),
    windowOf({ ...all, compactsAt: 0 }, 0),
    windowOf({ ...NO_WINDOW, model: 1e6 }, 0),
    ...[0, 210_000, 410_000].map((peak) => windowOf({ ...NO_WINDOW, peak }, 0)),
  ];
  assert.deepEqual(windows, [123_000, 500_000, 600_000, 400_000, 200_000, 400_000, 1e6]);
});

Deno.test("a window is inferred from a whole percentage", () => {
  const cases = [[18_500, 5], [180_000, 45], [150_000, 50], [450_000, 100], [0, 0]];
  assert.deepEqual(cases.map(([tokens, percent]) => inferWindow(NO_WINDOW, tokens, percent)), [4e5, 4e5, 3e5, 0, 0]);
});
