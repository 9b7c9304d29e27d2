export function booleanOf(text: string | undefined): boolean | undefined {
  if (/^(?:true|1|yes|on)$/i.test(text ?? "")) return true;
  return /^(?:false|0|no|off)$/i.test(text ?? "") ? false : undefined;
}
