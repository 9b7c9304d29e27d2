import { readRecord } from "../../store/local.ts";
import type { Store } from "../../store/locate.ts";
import type { Records } from "../../store/records.ts";

/** Says whose unsaved work lies where, so that a new conversation needn't read all the others. */
export interface HandoffListing {
  writer: string;
  thread: string;
  place: string;
  /** The conversation that has received it, if any has. */
  holder: string;
  /** Its receiver has saved, so only the words are left to hand over. */
  isSaved?: boolean;
  /** Its receiver went on to something else, so the words are not passed on. */
  isUnrelated?: boolean;
  /** Its receiver cleared it away. It is not shown again, though a prompt that carries on still gets the words. */
  isDismissed?: boolean;
}

export const HANDOFFS = "handoffs.json";
const SHAPE: { listings: HandoffListing[] } = { listings: [{ writer: "", thread: "", place: "", holder: "" }] };
const MAX_LISTINGS = 200;

export function readListings(store: Store): HandoffListing[] {
  return readRecord(store, HANDOFFS, SHAPE)?.listings ?? [];
}

export function changeListings(records: Records, change: (listings: HandoffListing[]) => HandoffListing[]): void {
  const before = readListings(records.store);
  const listings = change(before).slice(-MAX_LISTINGS);
  if (JSON.stringify(listings) !== JSON.stringify(before)) records.write(HANDOFFS, { listings });
}

/** Records what has become of the listings that a conversation holds. */
export function markReceived(
  records: Records,
  holder: string,
  mark: Pick<HandoffListing, "isSaved" | "isUnrelated" | "isDismissed">,
  isMeant: (listing: HandoffListing) => boolean = () => true,
): void {
  changeListings(
    records,
    (listings) => listings.map((each) => each.holder === holder && isMeant(each) ? { ...each, ...mark } : each),
  );
}

export function removeListings(records: Records, isOver: (listing: HandoffListing) => boolean): void {
  changeListings(records, (listings) => listings.filter((listing) => !isOver(listing)));
}

/** Lists a conversation's work on a thread, in place of any earlier listing of it. */
export function listWork(records: Records, writer: string, thread: string, place: string): void {
  changeListings(records, (listings) => [
    ...listings.filter((other) => other.writer !== writer || other.thread !== thread),
    { writer, thread, place, holder: "" },
  ]);
}

/** What a conversation has received goes along when its own work does. */
export function moveReceived(records: Records, holder: string, from: string, place: string): void {
  changeListings(
    records,
    (listings) => listings.map((each) => each.holder === holder && each.place === from ? { ...each, place } : each),
  );
}
