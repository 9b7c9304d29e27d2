import { excerpt } from "../../util/text.ts";

/** One entry of the journal. Its text has been masked. */
export type Event =
  | { kind: "prompt" | "edit" | "answer"; text: string }
  | { kind: "command"; text: string; result: "passed" | "failed" | "started in the background" }
  | { kind: "task"; text: string; task: string };

const REQUEST = { at: 0, text: "" };
const COMMAND = { text: "", result: "" };

/** The little of the journal that a hand-off needs, kept up as it is written so that no hook has to read it back. */
export const TRAIL_SHAPE = {
  at: 0,
  first: REQUEST,
  latest: REQUEST,
  commands: [COMMAND],
  test: COMMAND,
  tasks: [{ task: "", text: "" }],
  answer: "",
};

export type Trail = typeof TRAIL_SHAPE;

export const NO_TRAIL: Trail = { ...TRAIL_SHAPE, commands: [], tasks: [] };

const MAX_COMMANDS = 4;
const MAX_TASKS = 8;
const OUR_COMMAND = /^\s*(?:tm:|\/thread-mind:)/i;
const ONLY_LOOKS =
  /^(?:cat|cd|cp|echo|find|git|grep|head|ls|mkdir|mv|rg|rm|sed|tail|test|touch|wc|which|\[)\s|\b(?:install|add)\b/;
const RUNS_TESTS =
  /(?:^|[\s/])(?:--)?(?:tests?|[\w-]*[-_]tests?|check|pytest|unittest|nextest|jest|vitest|mocha|rspec|phpunit|ctest|tox)(?:\.sh|:\S+)?(?:\s|$)/;

export function extend(trail: Trail, event: Event, at: number): Trail {
  const text = excerpt(event.text.slice(0, 4_000), event.kind === "prompt" ? 700 : 240);
  const next = { ...trail, at };
  switch (event.kind) {
    case "prompt":
      if (OUR_COMMAND.test(text)) return next;
      return { ...next, first: trail.first.text ? trail.first : { at, text }, latest: { at, text }, answer: "" };
    case "command": {
      const command = { text, result: event.result };
      const commands = [...trail.commands.filter((old) => old.text !== text), command].slice(-MAX_COMMANDS);
      return { ...next, commands, test: isTestCommand(event.text) ? command : trail.test };
    }
    case "task":
      return {
        ...next,
        tasks: [...withoutTask(trail, event.task).tasks, { task: event.task, text }].slice(-MAX_TASKS),
      };
    case "answer":
      return { ...next, answer: text };
    case "edit":
      return next;
  }
}

export function withoutTask(trail: Trail, id: string): Trail {
  return { ...trail, tasks: trail.tasks.filter(({ task }) => task !== id) };
}

/** What still holds after a save or a change of thread: the request in hand, and whatever is running. */
export function carriedOver({ latest, tasks }: Trail, onto: Trail = NO_TRAIL): Trail {
  return { ...onto, latest, tasks };
}

export function isTestCommand(command: string): boolean {
  return command.slice(0, 2_000).split(/[;&|\n]+/).some((part) =>
    !ONLY_LOOKS.test(part.trim()) && RUNS_TESTS.test(part)
  );
}
