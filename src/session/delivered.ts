import type { Said } from "../language/prompts/fitting.ts";
import { withPastesCut } from "../language/prompts/pasted.ts";
import { readLocal, safeName } from "../store/local.ts";
import type { Records } from "../store/records.ts";
import { conform, jsonLines, parseJson } from "../util/json.ts";
import { clip } from "../util/text.ts";
import { type Cause, type Circumstances, isRevokedBy, type Revocation, type Step, stepsIn } from "./delivery_log.ts";

export interface DeliveredItem {
  key: string;
  /** The thread that has it; "" for what is no thread's own, such as the system context. */
  thread: string;
  /** Its words, or how they begin. */
  quote: string;
}

export const DELIVERED = "delivered";
const QUOTE = 120;
const MAX_LEFT_OUT = 200;
const NOTHING_SAID: Said = { at: 0, thread: "", text: "" };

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
  #leftOut?: Said[];
  readonly #threads = new Set<string>();
  readonly #records: Records;
  readonly #name: string;

  readonly #circumstances: Circumstances;
  readonly #steps: Step[] = [];

  /** `circumstances` are those of whatever is added. */
  constructor(records: Records, conversation: string, circumstances: Circumstances = {}) {
    this.#records = records;
    this.#name = `${DELIVERED}/${safeName(conversation)}`;
    this.#circumstances = circumstances;
    for (const step of conversation ? stepsIn(readLocal(records.store, `${this.#name}.jsonl`)) : []) this.#apply(step);
  }

  /** Whether it has been given anything that the model may have lost. */
  get hasTentative(): boolean {
    return this.#steps.some(({ isTentative }) => isTentative);
  }

  /** Makes some of what was given owed again, for the next reader of the record. */
  revoke(what: Revocation): { hadWords: boolean } {
    const hadWords = this.#steps.some((step) => step.words && isRevokedBy(what, step));
    this.#log({ revokes: what });
    return { hadWords };
  }

  addWords(): void {
    this.#log({ words: true });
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

  /** By each item that the agent has, what first brought it, in that order. */
  causes(): Map<string, Cause> {
    const causes = new Map<string, Cause>();
    for (const { given = {}, dropped = [], by = "", at = 0 } of this.#steps) {
      for (const key of Object.values(given).flat()) if (!causes.has(key)) causes.set(key, { by, at });
      for (const key of dropped) causes.delete(key);
    }
    return causes;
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
  add(items: readonly DeliveredItem[], threads: readonly string[] = [], by?: "save"): void {
    const fresh = items.filter(({ key, thread }) => this.#items.get(key) !== thread || this.#cut.has(key));
    const read = threads.filter((thread) => !this.#threads.has(thread));
    if (fresh.length || read.length) this.#log({ given: this.#quoted(fresh, read), by });
  }

  recall(items: readonly (DeliveredItem & { isWhole: boolean })[], characters: number, by: string): void {
    const given = this.#quoted(items, []);
    this.#log({ given, by, cut: items.filter(({ isWhole }) => !isWhole).map(({ key }) => key), recalled: characters });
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
    if (!latest.length) return;
    this.#leftOut = latest;
    this.#records.replace(`${this.#name}.words`, JSON.stringify(latest));
  }

  leftOut(): readonly Said[] {
    this.#leftOut ??= conform(parseJson(readLocal(this.#records.store, `${this.#name}.words`) ?? "[]"), [NOTHING_SAID]);
    return this.#leftOut;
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
    // These two give nothing, so there is nothing in them to lose.
    const step = change.settled || change.revokes ? change : { ...change, ...this.#circumstances };
    this.#apply(step);
    if (!this.#records.append(`${this.#name}.jsonl`, `\n${JSON.stringify(step)}`)) this.#isStored = false;
  }

  #apply(step: Step): void {
    const { place, chain = [], given = {}, cut = [], recalled, passed, settled, dropped = [] } = step;
    this.#steps.push(step);
    if (step.revokes) this.#settled = "";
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
