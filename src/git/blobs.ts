import type { Repo } from "./repo.ts";
import { runGit } from "./run.ts";

/** The smallest pipe is Windows', of 4 KB. */
const BATCH_BYTES = 4_000;
const NEWLINE = 10;

/** The text of each of these objects that this clone has, by the name that it was asked for with. */
export function blobTexts(repo: Repo, names: readonly string[]): Map<string, string> {
  const texts = new Map<string, string>();
  const waiting = [...new Set(names)].filter((name) => !/[\r\n]/.test(name));
  while (waiting.length) {
    const batch = firstBatch(waiting);
    const { stdout } = runGit(repo.top, ["cat-file", "--batch"], `${batch.join("\n")}\n`);
    const answers = answersIn(stdout);
    for (const [i, text] of answers.entries()) if (text !== undefined) texts.set(batch[i]!, text);
    // Some versions of git stop at an object that they may not fetch.
    waiting.splice(0, Math.min(batch.length, answers.length + 1));
  }
  return texts;
}

function firstBatch(names: readonly string[]): string[] {
  const encoder = new TextEncoder();
  const batch: string[] = [];
  let size = 0;
  for (const name of names) {
    size += encoder.encode(name).length + 1;
    if (size > BATCH_BYTES && batch.length) break;
    batch.push(name);
  }
  return batch;
}

/** Undefined for an object that is missing, or is no file's content. */
function answersIn(output: Uint8Array): (string | undefined)[] {
  const decoder = new TextDecoder();
  const answers: (string | undefined)[] = [];
  for (let at = 0; output.includes(NEWLINE, at);) {
    const start = output.indexOf(NEWLINE, at) + 1;
    const [, type, size] = /^\w+ (\w+) (\d+)\n$/.exec(decoder.decode(output.subarray(at, start))) ?? [];
    answers.push(type === "blob" ? decoder.decode(output.subarray(start, start + Number(size))) : undefined);
    at = size ? start + Number(size) + 1 : start;
  }
  return answers;
}
