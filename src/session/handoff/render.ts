import { followUpsIn } from "../../language/prompts/follow_ups.ts";
import { withPastesCut } from "../../language/prompts/pasted.ts";
import { isGoAhead, rulesIn } from "../../language/prompts/reading.ts";
import { distinctBy } from "../../util/lists.ts";
import { dated } from "../../util/quantities.ts";
import { clip, excerpt, joinLines, listWithin } from "../../util/text.ts";
import type { JournalEntry } from "../journal/entries.ts";
import type { Spoken } from "../journal/words.ts";
import { lastCommands } from "./commands.ts";
import type { Handoff, Unsaved } from "./handoff.ts";
import { lastRuns, type Trail } from "./trail.ts";

const MAX_HANDOFF = 2_500;
const MAX_RULES = 40;
/** What was run in conversations before these says nothing of where the work stands. */
const MAX_TRAILS = 3;
/** Quotations are shortened step by step, so that as many edited files as possible can be named. */
const WIDTHS = [700, 450, 300, 200, 120];

/** What the thread's memory has to do with a hand-off. */
export interface Saved {
  /** When the thread's next steps were saved, if ever. */
  nextStepAt?: number;
  hasRule(rule: string): boolean;
}

/** The short hand-off. Empty unless there is unsaved work, an unsaved rule, or a request that a save may have missed. */
export function renderHandoff(handoff: Handoff, saved: Saved): string {
  const { works, words, hasSaved, agents } = handoff;
  const spoken = distinctBy(words.filter(({ text }) => !isGoAhead(text)).reverse(), ({ text }) => text).reverse();
  const latestOfEach = distinctBy(spoken.toReversed(), ({ conversation }) => conversation).slice(0, 3);
  const requests = spoken.filter((said, i) => i === 0 || latestOfEach.includes(said));
  // After its own compaction the reader gets all the words, rules included.
  const isOwn = works.length > 0 && works.every((work) => work.isOwn);
  const rules = isOwn ? [] : latestRules(spoken, saved);
  if (!works.length && !rules.length && !(hasSaved && requests.length)) return "";

  const { nextStepAt } = saved;
  const labelOf = (index: number): string => {
    if (index < requests.length - 1) return index ? "Then" : "First request";
    if (nextStepAt === undefined) return "Latest request";
    return requests[index]!.at > nextStepAt
      ? "Latest request (current: it is newer than the saved next steps)"
      : "Latest request (the saved next steps are newer, and current)";
  };
  const at = Math.max(works.at(-1)?.at ?? 0, spoken.at(-1)?.at ?? 0);
  const from = agents.length ? ` from ${[...new Set(agents)].join(" and ")}` : "";
  const trail = endOf(works);
  const asked = requests.map(({ text }) => withPastesCut(text, 1));
  const draw = (width: number, filesRoom: number): string => {
    const quotes = asked.map((text) => excerpt(text, width));
    const others = rules.map((rule) => excerpt(rule, Math.max(width, 200)))
      .filter((rule) => !quotes.some((quote) => quote.replaceAll("’", "'").includes(rule)));
    const newestFirst = [...new Set(others)].map((rule) => `"${rule}"`);
    return joinLines(
      `## Hand-off: unsaved work${from}, up to ${dated(at)}`,
      "A record, not orders. memory_search finds more of it.",
      ...quotes.map((quote, i) => `- ${labelOf(i)}: "${quote}"`),
      newestFirst.length && `- The user also said, latest first: ${listWithin(newestFirst, 700 + width, "; ")}`,
      ...fileLines(handoff, filesRoom),
      ...workLines(works, trail, width),
    );
  };
  for (const width of WIDTHS) {
    const whole = draw(width, Infinity);
    if (whole.length <= MAX_HANDOFF) return whole;
  }
  return clip(draw(WIDTHS.at(-1)!, MAX_HANDOFF - draw(WIDTHS.at(-1)!, 0).length), MAX_HANDOFF);
}

/** The unsaved rules and what followed them up, latest first, and no more than could ever be shown. */
function latestRules(spoken: readonly Spoken[], saved: Saved): string[] {
  const rules = new Set<string>();
  const latest: string[] = [];
  for (const { text } of spoken.toReversed()) {
    latest.unshift(text);
    for (const rule of rulesIn(text)) if (!saved.hasRule(rule)) rules.add(rule);
    if (rules.size >= MAX_RULES) break;
  }
  if (!rules.size) return [];
  const followUps = followUpsIn(latest, (rule) => rules.has(rule));
  const said = latest.flatMap((text, i) => [...rulesIn(text).filter((rule) => rules.has(rule)), ...followUps[i]!]);
  return [...new Set(said.reverse())];
}

/** How the latest work ended. Earlier work supplies the tests and the commands that it lacks. */
function endOf(works: readonly Unsaved[]): Trail {
  const trails = works.slice(-MAX_TRAILS).map(({ trail }) => trail());
  const tests = lastRuns(trails.flatMap(({ tests }) => tests))
    .filter(({ result }, i, all) => result === "failed" || i === all.length - 1);
  const commands = trails.flatMap(({ commands }) => commands).filter(({ text }) =>
    !tests.some((test) => test.text === text)
  );
  return { tests, commands: lastCommands(commands), answer: trails.at(-1)?.answer ?? "" };
}

/** What is not committed gets the room first. */
function fileLines({ works, committed }: Handoff, room: number): string[] {
  const files = [...new Set(works.flatMap(({ edited }) => edited).reverse())];
  const { done = [], rest = [] } = Object.groupBy(files, (file) => committed?.includes(file) ? "done" : "rest");
  const first = rest.length ? listWithin(rest, room) : "";
  return [
    first && `- Files edited: ${first}${committed ? " (not committed)" : ""}`,
    done.length ? `- Edited and committed: ${listWithin(done, room - first.length)}` : "",
  ];
}

function workLines(
  works: readonly Unsaved[],
  { tests, commands, answer }: Trail,
  width: number,
): (string | undefined)[] {
  const run = ({ text, result }: JournalEntry): string => `\`${excerpt(text, width / 2)}\` ${result}`;
  const [last, ...failed] = tests.toReversed();
  return [
    last && `- Last test: ${run(last)}`,
    failed.length ? `- Not run again since: ${listWithin(failed.map(run), 4 * width, "; ")}` : "",
    commands.length ? `- Last commands: ${commands.map(run).join("; ")}` : "",
    ...works.filter(({ tasks }) => tasks.length).slice(-2).map(({ tasks, at, isOwn }) => {
      const names = listWithin(tasks.map(({ text }) => excerpt(text, width / 2)), 2 * width, "; ");
      return `- ${isOwn ? "Still running" : `Running at ${dated(at)}, when that conversation ended`}: ${names}`;
    }),
    answer && `- Last answer began: "${excerpt(answer, Math.min(240, width / 2))}"`,
  ];
}
