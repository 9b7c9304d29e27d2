import { gitIdentity } from "../git/tracking.ts";
import { slugOf } from "../model/ids.ts";
import { variable } from "../util/environment.ts";
import { Config } from "./config.ts";
import type { Store } from "./locate.ts";

/** Who is writing. Empty if git has no identity, which leaves what they create unowned. */
export async function authorOf(store: Store): Promise<string> {
  const config = new Config(store);
  const configured = config.text("author");
  const given = variable("THREADMIND_AUTHOR") ?? (configured && !config.trackedFault ? configured : undefined);
  if (given) return given;
  const { name, email } = gitIdentity(store.root);
  if (!name && !email) return "";
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(email.toLowerCase()));
  return `${await slugOf(name)}-${new DataView(hash).getUint16(0).toString(16).padStart(4, "0")}`;
}
