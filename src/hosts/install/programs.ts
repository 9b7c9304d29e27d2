import { ifPresent } from "../../util/files.ts";

/** A program's output, or undefined if there is no such program. */
export function outputOf(program: string, ...args: string[]): { success: boolean; text: string } | undefined {
  const result = ifPresent(() => new Deno.Command(program, { args, stdin: "null" }).outputSync());
  const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes).trim();
  return result &&
    { success: result.success, text: decode(result.stdout) + (result.success ? "" : ` ${decode(result.stderr)}`) };
}
