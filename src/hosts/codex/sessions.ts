// What Codex's folder says of a conversation, besides its own rollout.
import type { Hosted } from "../../session/host_traits.ts";
import type { Period } from "../../session/meter.ts";
import { entriesOf, statOf } from "../../util/files.ts";
import { linesForwards } from "../../util/lines.ts";
import { reading } from "../transcript_reader.ts";
import { openingOf } from "./rollout.ts";

/** Codex's folder, by a rollout in it. */
export function homeOf(rollout: string): string | undefined {
  return /^(.*)[/\\]sessions[/\\]/.exec(rollout)?.[1];
}

/** A rewind is reported as an end too, but its conversation is loaded again at once. */
export function isLoaded({ id, transcript }: Hosted): boolean {
  const home = homeOf(transcript);
  return home !== undefined && statOf(`${home}/thread-writer-locks/${id}.lock`) !== undefined;
}

/** Each rewind begins a further rollout, which says how much of an earlier one it keeps. */
export function takenBack(rollout: string, conversation: string): Period[] {
  const home = homeOf(rollout);
  const rollouts = home ? filesBelow(`${home}/sessions`) : [];
  return rollouts.filter((path) => path.includes(`-${conversation}_`)).flatMap((path) => {
    const opening = openingOf(path);
    if (!opening) return [];
    const { thread_id, end_byte_offset } = opening.payload.history_base;
    const base = rollouts.find((other) => other.endsWith(`${thread_id}.jsonl`));
    const from = thread_id ? base && timeAt(base, end_byte_offset) : 0;
    return typeof from === "number" && from >= 0 ? { from, to: Date.parse(opening.timestamp) } : [];
  });
}

function timeAt(rollout: string, offset: number): number | undefined {
  return reading(rollout, (file, size) => {
    const [line] = linesForwards(file, offset, size);
    return line && Date.parse(/^\{"timestamp":"([^"]+)"/.exec("whole" in line ? line.whole : line.head)?.[1] ?? "");
  });
}

function filesBelow(dir: string): string[] {
  return entriesOf(dir).flatMap(({ name, isDirectory }) =>
    isDirectory ? filesBelow(`${dir}/${name}`) : `${dir}/${name}`
  );
}
