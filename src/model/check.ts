import { isRecord } from "../util/json.ts";
import { excerpt } from "../util/text.ts";
import { visibleText } from "../util/visible.ts";

/** What brings a rule or a dead end back at the moment of the act. */
export interface Check {
  /** Commands. */
  neverRun?: string[];
  /** Globs. */
  neverEdit?: string[];
  /** Texts in added lines. */
  neverWrite?: string[];
  /** Commands. */
  runBeforeCommit?: string[];
  /** Commands or globs that are fine after all. */
  except?: string[];
  /** Only the user's word lets a call pass. */
  strict?: boolean;
}

const MATCHERS = ["neverRun", "neverEdit", "neverWrite", "runBeforeCommit"] as const;
const LISTS = [...MATCHERS, "except"] as const;
type List = typeof LISTS[number];

const MOST_PATTERNS = 30;
const LONGEST = 200;
/** The agent is told this command, which no rendered diff has shown. So it gets no room for a sentence. */
const SHORT_COMMAND = /^[\w./:=@*+-]{1,60}(?: [\w./:=@*+-]{1,60}){0,7}$/;

export function mayHaveCheck(section: string): boolean {
  return section === "constraints" || section === "dead-ends";
}

/** A check as a model or a person may write it, or else what is wrong with it. */
export function readCheck(given: unknown): Check | string {
  if (!isRecord(given)) return `is not an object with one of ${MATCHERS.join(", ")}`;
  const check: Check = {};
  for (const [name, value] of Object.entries(given)) {
    const key = [...LISTS, "strict" as const].find((each) =>
      each.toLowerCase() === name.toLowerCase().replace(/[-_]/g, "")
    );
    if (!key) return `has no key "${excerpt(name, 30)}": there are ${LISTS.join(", ")} and strict`;
    if (key === "strict") {
      if (!/^(?:true|false|null|undefined|)$/.test(String(value))) return "has a strict that is neither true nor false";
      if (String(value) === "true") check.strict = true;
      continue;
    }
    const patterns = [value ?? []].flat();
    if (patterns.some((pattern) => typeof pattern !== "string")) return `has a ${key} that is not text`;
    const kept = (patterns as string[]).map((pattern) => pattern.trim()).filter(Boolean);
    if (kept.length > MOST_PATTERNS) return `has over ${MOST_PATTERNS} patterns in ${key}`;
    if (kept.length) check[key] = key === "neverEdit" ? kept.map((glob) => glob.replace(/^\.\//, "/")) : kept;
  }
  if (!MATCHERS.some((key) => check[key])) return `has none of ${MATCHERS.join(", ")}`;
  const faults = LISTS.flatMap((key) =>
    (check[key] ?? []).map((pattern) => ({ key, pattern, fault: faultIn(key, pattern, check) }))
  );
  const first = faults.find(({ fault }) => fault);
  return first ? `has a ${first.key}, "${excerpt(first.pattern, 40)}", that ${first.fault}` : check;
}

function faultIn(key: List, pattern: string, { except }: Check): string | undefined {
  if (pattern.length > LONGEST || /[\n\r]/.test(pattern) || visibleText(pattern) !== pattern) {
    return `is not one line of at most ${LONGEST} characters`;
  }
  const isCommand = key === "neverRun" || key === "runBeforeCommit";
  // "Edit nothing but the docs" is a rule.
  const mayBeAll = key === "neverEdit" && except !== undefined;
  const subject = isCommand ? pattern.split(/\s/)[0]! : pattern;
  if ((key === "neverWrite" ? /^[\s*]*$/ : /^[*?/.\s]*$/).test(subject) && !mayBeAll) return "would match everything";
  if (key === "neverEdit" && /^[!~]|^[a-z]:|\w\\[\w*]|(?:^|\/)\.\.(?:\/|$)/i.test(pattern)) {
    return "is no glob from the top of the repository, with / between folders. Exceptions go in except";
  }
  if (isCommand && (/[|;&<>`]|\$\(|^-|^\w+=/.test(pattern) || /["']/.test(pattern.replace(/"[^"]*"|'[^']*'/g, "")))) {
    return "is not one simple command, beginning with its program";
  }
  return key === "runBeforeCommit" && !SHORT_COMMAND.test(pattern) ? "is not a few plain words" : undefined;
}

/** What a check stops, for whoever has just saved it. */
export function describeCheck({ neverRun, neverEdit, neverWrite, runBeforeCommit, except, strict }: Check): string {
  const listed = (patterns: readonly string[]): string => patterns.map((pattern) => `\`${pattern}\``).join(", ");
  const stopped = [
    neverRun && `running ${listed(neverRun)}`,
    neverEdit && `editing ${listed(neverEdit)}`,
    neverWrite && `writing ${listed(neverWrite)}`,
    runBeforeCommit && `a commit of edits made since ${listed(runBeforeCommit)} passed`,
  ];
  const calls = stopped.filter(Boolean).join("; ") + (except ? `; except ${listed(except)}` : "");
  return `The check stops ${strict ? "every" : "a first"} try at ${calls}.`;
}
