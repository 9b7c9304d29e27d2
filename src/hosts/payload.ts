import type { StartCause } from "../session/lifecycle.ts";
import { isRecord, parseJson } from "../util/json.ts";

const START_CAUSES: readonly StartCause[] = ["startup", "resume", "fork", "clear", "compact"];

/**
 * A hook's input. On stdin it is the host's JSON. Through the tool every value is a string, objects are JSON text,
 * and a field that the event doesn't have is blank or an unfilled `${…}`.
 */
export class Payload {
  readonly #fields: Record<string, unknown>;

  constructor(fields: Record<string, unknown>) {
    this.#fields = fields;
  }

  /** The value at a dotted path, or under the path's last name alone, which is how hook settings pass one field. */
  value(path: string): unknown {
    const names = path.split(".");
    const nested = names.reduce<unknown>((value, name) => {
      const parent = typeof value === "string" ? parseJson(value) : value;
      return isRecord(parent) ? parent[name] : undefined;
    }, this.#fields);
    const value = nested ?? this.#fields[names.at(-1)!];
    return value === "" || (typeof value === "string" && /^\$\{[\w.]+\}$/.test(value)) ? undefined : value;
  }

  text(path: string): string | undefined {
    const value = this.value(path);
    return typeof value === "string" ? value : undefined;
  }

  /** An object or a list, which through the tool is JSON text. */
  json(path: string): unknown {
    const value = this.value(path);
    return typeof value === "string" ? parseJson(value) : value;
  }

  number(path: string): number | undefined {
    const value = this.value(path);
    const number = typeof value === "string" || typeof value === "number" ? Number(value) : NaN;
    return number >= 0 && number < 1e9 ? number : undefined;
  }

  flag(path: string): boolean {
    const value = this.value(path);
    return value === true || value === "true";
  }

  /** An id or a path: text that is short enough to be one. */
  name(path: string): string | undefined {
    const text = this.text(path);
    return text && text.length <= 4096 && !text.includes("\0") ? text : undefined;
  }
}

/** The hosts use the same words for why a conversation starts. */
export function startCauseOf(payload: Payload): StartCause {
  return START_CAUSES.find((cause) => cause === payload.name("source")) ?? "startup";
}

/** Whether this is what some agent gives a hook. */
export function isHookInput(json: Record<string, unknown>): boolean {
  return "cwd" in json && Object.keys(json).some((key) => /^session_?id$/i.test(key));
}
