import { readRecord, writeRecord } from "../../store/local.ts";
import type { Store } from "../../store/locate.ts";
import { type Conversation, placeOf } from "../conversation.ts";

/** Says whose unsaved work lies where, so that a new conversation needn't read all the others. */
export const HANDOFFS = "handoffs.json";
const LISTING = { writer: "", thread: "", place: "", holder: "" };
const MAX_LISTINGS = 200;

export type Listing = typeof LISTING;

export function readListings(store: Store): Listing[] {
  return readRecord(store, HANDOFFS, { listings: [LISTING] })?.listings ?? [];
}

export function changeListings(store: Store, change: (listings: Listing[]) => Listing[]): void {
  const before = readListings(store);
  const listings = change(before).slice(-MAX_LISTINGS);
  if (JSON.stringify(listings) !== JSON.stringify(before)) writeRecord(store, HANDOFFS, { listings });
}

/** Lists work as soon as it begins, because a crash gives no notice. It follows the conversation to a new branch. */
export function listWork(store: Store, conversation: Conversation): void {
  const { id: writer, work } = conversation;
  const [place, thread] = [placeOf(conversation), work.thread];
  if (!work.trail.at || work.listedAt === place) return;
  changeListings(store, (listings) => [
    ...listings.filter((other) => other.writer !== writer || other.thread !== thread),
    { writer, thread, place, holder: "" },
  ]);
  work.listedAt = place;
}

/** Ends the hand-offs that a conversation has received: all, or those of this thread or at this place. */
export function endReceived(store: Store, conversation: string, only?: { thread: string; place?: string }): void {
  const ends = ({ holder, thread, place }: Listing): boolean =>
    holder === conversation && (!only || thread === only.thread || place === only.place);
  changeListings(store, (listings) => listings.filter((listing) => !ends(listing)));
}

/** What a conversation has received goes along when its own work does. */
export function moveReceived(store: Store, holder: string, from: string, place: string): void {
  changeListings(
    store,
    (listings) => listings.map((each) => each.holder === holder && each.place === from ? { ...each, place } : each),
  );
}
