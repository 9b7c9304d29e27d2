/** The line of the first conflict marker, counted from 1, or 0. A lone `=======` is Markdown, not a marker. */
export function conflictLine(text: string): number {
  const at = text.search(/(?<![^\r\n])(?:<{7}|>{7})(?: |\r|\n|$)/);
  return at < 0 ? 0 : lineAt(text, at);
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}
