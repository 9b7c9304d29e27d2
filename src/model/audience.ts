/** Whom an item is for. */
export const AUDIENCES = ["team", "task", "me", "me-everywhere"] as const;
export type Audience = typeof AUDIENCES[number];
export type PersonalAudience = "me" | "me-everywhere";

/** The private memories' names, which stand where a thread's id would. With their spaces, no thread can have one. */
export const MEMORY_FOR = {
  "task": "this conversation only",
  "me": "the user's own memory",
  "me-everywhere": "the user's own memory (everywhere)",
};

export function isPersonal(audience: string | undefined): audience is PersonalAudience {
  return audience === "me" || audience === "me-everywhere";
}

/** Undefined for a thread's id, or the name of an included memory. */
export function audienceOfMemory(name: string): Audience | undefined {
  return (Object.keys(MEMORY_FOR) as (keyof typeof MEMORY_FOR)[]).find((audience) => MEMORY_FOR[audience] === name);
}
