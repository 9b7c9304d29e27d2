import * as z from "zod";
import { MAX_REPLY } from "../model/limits.ts";
import type { Caller } from "../session/caller.ts";
import { Problem } from "../util/problem.ts";
import { clip, excerpt } from "../util/text.ts";
import type { Tool as Listing } from "./sdk.ts";

export interface Tool {
  name: string;
  effect: Effect;
  /** Before a host has added its own marks for these two. */
  listing(): Listing & { alwaysLoad?: boolean; returnsContext?: boolean; isLenient?: boolean };
  call(caller: Caller, input: unknown): Promise<string>;
}

/** `sets` can be repeated with no further effect; `adds` can't. `destroys` can take something away. */
type Effect = "reads" | "sets" | "adds" | "destroys";

interface Definition<Shape extends z.ZodRawShape> {
  name: string;
  description: string;
  effect: Effect;
  input: Shape;
  /** Sent to the model in full from the first request, instead of by name only. */
  alwaysLoad?: boolean;
  /** Exempt from the limit on replies. */
  returnsContext?: boolean;
  run(caller: Caller, input: z.output<z.ZodObject<Shape>>): string | Promise<string>;
}

/** A tool that reads its input itself, more leniently than its listing says. */
export function lenientTool<Shape extends z.ZodRawShape>(
  definition: Omit<Definition<Shape>, "run"> & { run(caller: Caller, input: unknown): Promise<string> },
): Tool {
  const { name, effect, listing } = tool(definition);
  return {
    name,
    effect,
    listing: () => ({ ...listing(), isLenient: true }),
    call: async (caller, input) => clip(await definition.run(caller, input), MAX_REPLY),
  };
}

export function tool<Shape extends z.ZodRawShape>(definition: Definition<Shape>): Tool {
  const { name, description, effect, input, alwaysLoad, returnsContext } = definition;
  const schema = z.strictObject(input);
  return {
    name,
    effect,
    listing() {
      const { $schema: _, ...inputSchema } = z.toJSONSchema(schema, { io: "input" });
      return {
        name,
        description,
        inputSchema: inputSchema as Listing["inputSchema"],
        annotations: {
          readOnlyHint: effect === "reads",
          destructiveHint: effect === "destroys",
          idempotentHint: effect !== "adds",
          openWorldHint: false,
        },
        alwaysLoad,
        returnsContext,
      };
    },
    async call(caller, given) {
      const parsed = schema.safeParse(given ?? {});
      if (!parsed.success) {
        const faults = parsed.error.issues.map(({ path, message }) => [...path, ` ${message}`].join(":").trim());
        const hint = `${name} takes ${Object.keys(input).join(", ") || "no arguments"}.`;
        throw new Problem(`${excerpt(faults.join("; "), 600)}.`, hint);
      }
      const reply = await definition.run(caller, parsed.data as z.output<z.ZodObject<Shape>>);
      return returnsContext ? reply : clip(reply, MAX_REPLY);
    },
  };
}
