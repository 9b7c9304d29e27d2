import { digest } from "../util/text.ts";

/** Where a conversation is. An empty string means unknown. */
export interface Place {
  checkout: string;
  branch: string;
  project: string;
  thread: string;
}

export function placeKey({ checkout, branch, project, thread }: Place): string {
  return digest([checkout, branch, project, thread].join("\n"));
}

/** A name for a thread that holds across projects. */
export function threadKey({ project, thread }: Pick<Place, "project" | "thread">): string {
  return `${project}/${thread}`;
}
