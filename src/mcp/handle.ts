import * as z from "zod";
import { excerpt } from "../util/text.ts";
import { ErrorCode, McpError, type Server, type ServerResult } from "./sdk.ts";

type RequestSchema = z.ZodObject<{ method: z.ZodLiteral<string> }>;

/** Serves one method. Left to itself, the SDK reports a request's bad parameters as an internal error. */
export function handle<Schema extends RequestSchema>(
  server: Server,
  schema: Schema,
  answer: (request: z.output<Schema>) => ServerResult | Promise<ServerResult>,
): void {
  server.setRequestHandler(z.looseObject({ method: schema.shape.method }), (request) => {
    const parsed = schema.safeParse(request);
    if (!parsed.success) throw new McpError(ErrorCode.InvalidParams, excerpt(z.prettifyError(parsed.error), 600));
    return answer(parsed.data);
  });
}
