import { amount } from "../util/quantities.ts";
import { plural } from "../util/text.ts";

/** What has been done on one thread since it was last saved. */
export interface Work {
  /** As `project/thread`. */
  thread: string;
  tokens: number;
  /** From the top of the checkout, the latest last. */
  edited: string[];
  /** `tokens` at the last reminder. */
  remindedAt: number;
  /** When it was being done, which picks its entries out of the journal. `to` is 0 while that goes on. */
  periods: { from: number; to: number }[];
  /** The time of its latest entry there. */
  at: number;
  /** The place that it is listed at, for a hand-off. */
  listedAt: string;
  /** Whether a compaction has taken it out of the agent's sight. */
  isHidden: boolean;
}

export const WORK_SHAPE: Work = {
  thread: "",
  tokens: 0,
  edited: [""],
  remindedAt: 0,
  periods: [{ from: 0, to: 0 }],
  at: 0,
  listedAt: "",
  isHidden: false,
};

const NOTABLE_TOKENS = 10_000;

const MAX_EDITED = 200;

export function isNotable({ tokens, edited }: Work): boolean {
  return tokens >= NOTABLE_TOKENS || edited.length > 0;
}

export function describeWork({ tokens, edited }: Work): string {
  const files = edited.length ? plural(edited.length, "edited file") : "";
  return [(tokens >= 1_000 || !files) && `~${amount(tokens)} tokens`, files].filter(Boolean).join(" and ");
}

export function withEdit(work: Work, path: string): Work {
  return { ...work, edited: [...work.edited.filter((other) => other !== path), path].slice(-MAX_EDITED) };
}

export function freshWork(thread: string, now: number): Work {
  return { ...WORK_SHAPE, thread, edited: [], periods: [{ from: now, to: 0 }] };
}
