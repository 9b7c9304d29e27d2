import type { Said } from "../language/prompts/fitting.ts";
import { withPastesCut } from "../language/prompts/pasted.ts";
import { readLocal, safeName } from "../store/local.ts";
import type { Records } from "../store/records.ts";
import { conform, isRecord, jsonLines, parseJson } from "../util/json.ts";
import { clip } from "../util/text.ts";

export interface DeliveredItem {
  key: string;
  /** The thread that has it; "" for what is no thread's own, such as the system context. */
  thread: string;
  /** Its words, or how they begin. */
  quote: string;
}

/** One line of the record. It is a log, so that a hook appends a few bytes however much was given before. */
interface Step {
  /** The place whose context was given, and that context's threads. */
  place?: string;
  chain?: string[];
  /** By thread, the items given. */
  given?: Record<string, string[]>;
  /** Of those, the ones that were cut short. */
  cut?: string[];
  /** How many characters it took, if this was a recall. */
  recalled?: number;
  /** Items that were left out for space, and are not owed. One text, because there may be thousands. */
  passed?: string;
  /** The stamp of the memory at a moment when nothing was owed. */
  settled?: string;
  /** Items that no longer hold, as the agent knows. */
  dropped?: string[];
  /** The user's words were given. */
  words?: boolean;
  /** The model may have lost this, so it counts only until a later step has `revokes`. */
  isTentative?: boolean;
  revokes?: boolean;
}

export const DELIVERED = "delivered";
const QUOTE = 120;
const MAX_LEFT_OUT = 200;

/**
 * What a conversation's agent has been given since its context was last emptied. Whatever it should have and that is
 * not here is owed. Threads are named as `project/thread`.
 */
export class Delivered {
  /** Empty until it has had a context. */
  #place = "";
  #chain: readonly string[] = [];
  #isStored = true;
  readonly #items = new Map<string, string>();
  readonly #everWhole = new Set<string>();
  readonly #cut = new Set<string>();
  readonly #recalled = { items: 0, characters: 0 };
  #passed = "";
  #passedSet?: Set<string>;
  #settled = "";
  readonly #threads = new Set<string>();
  readonly #records: Records;
  readonly #name: string;

  readonly #isTentative: boolean;
  #tentative: Step[] = [];

  /** With `isTentative`, what is added counts only until `revoke`. */
  constructor(records: Records, conversation: string, { isTentative = false } = {}) {
    this.#isTentative = isTentative;
    this.#records = records;
    this.#name = `${DELIVERED}/${safeName(conversation)}`;
    const lines = conversation ? jsonLines(readLocal(records.store, `${this.#name}.jsonl`)) : [];
    const steps = lines.map(stepOf);
    const revokedAt = steps.findLastIndex(({ revokes }) => revokes);
    for (const [i, step] of steps.entries()) {
      if (i > revokedAt || !step.isTentative) this.#apply(step);
      else this.#recalled.characters += step.recalled ?? 0;
    }
  }

  /** Whether it has been given anything that the model may have lost. */
  get hasTentative(): boolean {
    return this.#tentative.length > 0;
  }

  /** Makes all that owed again, for the next reader of the record. Says whether the user's words were among it. */
  revoke(): { hadWords: boolean } {
    const hadWords = this.#tentative.some(({ words }) => words);
    this.#log({ revokes: true });
    return { hadWords };
  }

  noteWords(): void {
    if (this.#isTentative) this.#log({ words: true });
  }

  get place(): string {
    return this.#place;
  }

  /** False once a write has failed. */
  get isStored(): boolean {
    return this.#isStored;
  }

  /** The threads of the last context, from the root down. */
  get chain(): readonly string[] {
    return this.#chain;
  }

  /** By item, the thread of each one that the agent takes to hold. */
  get items(): ReadonlyMap<string, string> {
    return this.#items;
  }

  get recalled(): { readonly items: number; readonly characters: number } {
    return this.#recalled;
  }

  /** Whether it has this item or its opening, and knows that it holds. */
  has(key: string): boolean {
    return this.#items.has(key);
  }

  /** Whether it was ever given this item whole, even if it has moved on since. */
  hadWhole(key: string): boolean {
    return this.#everWhole.has(key);
  }

  /** Whether it was ever given this thread's text. */
  hadThread(thread: string): boolean {
    return this.#threads.has(thread);
  }

  isOwed(key: string): boolean {
    this.#passedSet ??= new Set(this.#passed.split(" "));
    return !this.#items.has(key) && !this.#passedSet.has(key);
  }

  isSettledAt(stamp: string): boolean {
    return this.#settled === stamp;
  }

  /** Nothing is owed while the memory has this stamp, so the next hook needn't read it. */
  settle(stamp: string): void {
    if (this.#settled !== stamp) this.#log({ settled: stamp });
  }

  /** `threads` were read even if they had no item to give. */
  add(items: readonly DeliveredItem[], threads: readonly string[] = []): void {
    const fresh = items.filter(({ key, thread }) => this.#items.get(key) !== thread || this.#cut.has(key));
    const read = threads.filter((thread) => !this.#threads.has(thread));
    if (fresh.length || read.length) this.#log({ given: this.#quoted(fresh, read) });
  }

  recall(items: readonly (DeliveredItem & { isWhole: boolean })[], characters: number): void {
    const given = this.#quoted(items, []);
    this.#log({ given, cut: items.filter(({ isWhole }) => !isWhole).map(({ key }) => key), recalled: characters });
  }

  /** `keys` has spaces between them. */
  passOver(keys: string): void {
    if (keys && !this.#passed.includes(keys)) this.#log({ passed: keys });
  }

  drop(keys: readonly string[]): void {
    const dropped = keys.filter((key) => this.#items.has(key));
    if (dropped.length) this.#log({ dropped });
  }

  /** The agent now knows itself to be here. What was passed over somewhere else may fit this time. */
  arrive(place: string, chain: readonly string[]): void {
    if (place !== this.#place || chain.join() !== this.#chain.join()) this.#log({ place, chain: [...chain] });
  }

  /** Keeps the user's words that there was no room for, so that recall can bring them. */
  leaveOut(words: readonly Said[]): void {
    const latest = words.slice(-MAX_LEFT_OUT).map(({ at, thread, text }) => ({
      at,
      thread,
      text: withPastesCut(text, 3).slice(0, 2_000),
    }));
    if (latest.length) this.#records.replace(`${this.#name}.words`, JSON.stringify(latest));
  }

  leftOut(): Said[] {
    return conform(parseJson(readLocal(this.#records.store, `${this.#name}.words`) ?? "[]"), [{
      at: 0,
      thread: "",
      text: "",
    }]);
  }

  /** How each item that it was given began, for naming one that is gone. `forget` erases these. */
  quotes(): Record<string, unknown> {
    return Object.assign({}, ...jsonLines(readLocal(this.#records.store, `${this.#name}.quotes`)));
  }

  /** Keeps the opening of each new item, and groups the keys by thread. */
  #quoted(items: readonly DeliveredItem[], threads: readonly string[]): Record<string, string[]> {
    const quotes = items.filter(({ key }) => !this.#items.has(key)).map(({ key, quote }) => [key, clip(quote, QUOTE)]);
    if (quotes.length) this.#records.append(`${this.#name}.quotes`, `\n${JSON.stringify(Object.fromEntries(quotes))}`);
    const given: Record<string, string[]> = Object.fromEntries(threads.map((thread) => [thread, []]));
    for (const { key, thread } of items) {
      given[thread] ??= [];
      given[thread].push(key);
    }
    return given;
  }

  #log(change: Step): void {
    const step = this.#isTentative && !change.settled ? { ...change, isTentative: true } : change;
    this.#apply(step);
    if (!this.#records.append(`${this.#name}.jsonl`, `\n${JSON.stringify(step)}`)) this.#isStored = false;
  }

  #apply(step: Step): void {
    const { place, chain = [], given = {}, cut = [], recalled, passed, settled, dropped = [] } = step;
    if (step.isTentative) this.#tentative.push(step);
    if (step.revokes) [this.#tentative, this.#settled] = [[], ""];
    if (place) {
      if (chain.at(-1) !== this.#chain.at(-1)) this.#passed = "";
      this.#place = place;
      this.#chain = chain;
    }
    for (const [thread, keys] of Object.entries(given)) {
      this.#threads.add(thread);
      for (const key of keys) {
        this.#items.set(key, thread);
        if (cut.includes(key)) this.#cut.add(key);
        else {
          this.#cut.delete(key);
          this.#everWhole.add(key);
        }
        if (recalled) this.#recalled.items++;
      }
    }
    this.#recalled.characters += recalled ?? 0;
    if (passed) this.#passed += ` ${passed}`;
    if (passed || place) this.#passedSet = undefined;
    this.#settled = settled || this.#settled;
    for (const key of dropped) this.#items.delete(key);
  }
}

/** For when the agent's context has been emptied. */
export function emptyDelivered(records: Records, conversation: string): void {
  for (const ending of ["jsonl", "quotes", "words"]) records.remove(`${DELIVERED}/${safeName(conversation)}.${ending}`);
}

function stepOf(line: Record<string, unknown>): Step {
  const { place, chain, given, cut, recalled, passed, settled, dropped, words, isTentative, revokes } = line;
  const list = (value: unknown): string[] => Array.isArray(value) ? value : [];
  const byThread = Object.entries(isRecord(given) ? given : {}).map(([thread, keys]) => [thread, list(keys)]);
  return {
    place: conform(place, ""),
    chain: list(chain),
    given: Object.fromEntries(byThread),
    cut: list(cut),
    recalled: conform(recalled, 0),
    passed: conform(passed, ""),
    settled: conform(settled, ""),
    dropped: list(dropped),
    words: words === true,
    isTentative: isTentative === true,
    revokes: revokes === true,
  };
}
