import type { Session } from "../session/session.ts";
import type { PrivateFolder } from "../store/locate.ts";
import { distinctBy } from "../util/lists.ts";
import { digest, excerpt, joinLines } from "../util/text.ts";
import type { Breach } from "./breaches.ts";
import { recordStops, type Stop, stopsIn } from "./stops.ts";

export interface Verdict {
  /** For the model: the call doesn't run. */
  refusal?: string;
  /** For the user, who decides whether it runs. */
  question?: string;
  /** For the user: it runs. */
  notice?: string;
}

type Asker = Pick<Session, "caller" | "isAttended">;

const MOST_SHOWN = 5;

/** A call is stopped once for each rule and subject. A strict rule's waits for the user. */
export function verdictOn(folder: PrivateFolder, session: Asker, call: string, all: readonly Breach[]): Verdict {
  const { caller: { session: conversation = "", subagent = "", host }, isAttended } = session;
  const stops = stopsIn(folder, conversation);
  const subjects = new Map(all.map((breach) => [breach, digest(`${breach.rule.id} ${subagent} ${breach.subject}`)]));
  const breaches = distinctBy(all, (breach) => subjects.get(breach));
  const allowed = new Set(stops.filter(({ what }) => what === "allowed" && isAttended).map(({ rule }) => rule));
  // Where two sets of hooks are installed, both are asked about one call.
  const isOtherCall = (stop: Stop): boolean => !call || stop.call !== call;
  const told = new Set(
    stops.filter((stop) => stop.what === "stopped" && isOtherCall(stop)).map(({ subject }) => subject),
  );
  const { passing = [], strict = [], fresh = [] } = Object.groupBy(breaches, (breach) => {
    if (allowed.has(breach.rule.id)) return "passing";
    return breach.rule.check.strict ? "strict" : told.has(subjects.get(breach)!) ? "passing" : "fresh";
  });
  const record = (what: Stop["what"], some: readonly Breach[]): void => {
    if (stops.some((stop) => stop.what === what && !isOtherCall(stop))) return;
    recordStops(
      folder,
      conversation,
      some.map((breach) => ({ what, rule: breach.rule.id, subject: subjects.get(breach)!, call })),
    );
  };

  if (strict.length && !fresh.length && host.asksUser && isAttended) {
    record("asked", strict);
    return { question: `ThreadMind: this breaks a strict rule.\n${listed(strict)}` };
  }
  if (strict.length || fresh.length) {
    record("stopped", [...strict, ...fresh]);
    return {
      refusal: joinLines("ThreadMind stopped this call.", listed([...strict, ...fresh]), advice(strict, session)),
    };
  }
  record("overruled", passing);
  const { rule } = passing[0]!;
  return { notice: `ThreadMind: the agent went ahead despite ${rule.id} "${excerpt(rule.text, 60)}"` };
}

function listed(breaches: readonly Breach[]): string {
  const byRule = [...Map.groupBy(breaches, ({ rule }) => rule)].slice(0, MOST_SHOWN);
  return byRule.map(([{ id, text }, own]) =>
    joinLines(`- [${id}] ${text}`, ...own.slice(0, MOST_SHOWN).map(({ act }) => `  It ${act}.`))
  ).join("\n");
}

function advice([strict]: readonly Breach[], { isAttended }: Asker): string {
  if (!strict) {
    return "Keep to that. Only if it doesn't apply here, or the user asked for this, repeat the call: it will then run.";
  }
  if (!isAttended) return "That is strict, and no one is here to allow it. Keep to it, or report what it stops.";
  return `That is strict. Keep to it, or ask the user to type tm:allow ${strict.rule.id}.`;
}
