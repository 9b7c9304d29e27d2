/** A variable's value. Blank, or a `${…}` that the host didn't fill in, counts as unset. */
export function variable(name: string): string | undefined {
  const value = Deno.env.get(name)?.trim();
  return !value || /^\$\{.*\}$/.test(value) ? undefined : value;
}
