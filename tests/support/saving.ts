import { Talk } from "./transcript.ts";

const DETAILS = /\s?<!-- tm (\{.*?\}) -->/g;

export function threadFile(thread) {
  return `.threadmind/threads/app/${thread}.md`;
}

/** A text without its items' details, which hold the time. */
export function bare(text) {
  return text.replace(DETAILS, "");
}

/** The summary in a thread's own file, without front matter or details. */
export function summaryIn(folder, thread) {
  return bare(folder.read(threadFile(thread))).replace(/^---\n[^]*?\n---\n/, "").trim();
}

/** The details at the end of the line that has this text, in a thread's own file. */
export function detailsOf(folder, thread, text) {
  const line = folder.read(threadFile(thread)).split("\n").find((line) => line.includes(text));
  const json = line?.match(/<!-- tm (\{.*\}) -->$/)?.[1];
  return json && JSON.parse(json);
}

/** Every file of the store with its content, to compare before and after. */
export function storeOf(folder) {
  return Object.fromEntries(folder.files(".threadmind").map((file) => [file, folder.read(file)]));
}

/** For a test that reads how long ago that was: a seeded project may be minutes old. */
export function justSaved(folder) {
  folder.tm("save", "-s", "state", "Under way");
  return folder;
}

export function asList(items) {
  return items.map((item) => `- ${item}`).join("\n");
}

export function numbered(count, word = "Decision") {
  return Array.from({ length: count }, (_, i) => `${word} ${1000 + i} holds`);
}

/** A conversation with hooks, which has been given its start. */
export async function converse(folder) {
  const server = await folder.server();
  const talk = new Talk(folder, "session-1", server);
  const { context } = await talk.start();
  return {
    server,
    talk,
    start: context,
    call: (name, input) => server.callAs(talk.who, name, input),
    save: (input) => server.callAs(talk.who, "summary_update", input),
    prompt: (prompt = "Go on") => talk.hook("user-prompt", { prompt }),
  };
}
