/** An item's words, such that a hosting site neither hides them as HTML, nor notifies someone, nor closes an issue. */
export function inert(wording: string): string {
  const active = /(`+).+?\1|<|(?<![\w`])@\w[\w/-]*|(?<=\b(?:clos|fix|resolv)\w*:? )[\w/.-]*#\d+/gi;
  return wording
    .replace(active, (found, ticks) => ticks ? found : found === "<" ? "&lt;" : `\`${found}\``)
    .replace(/^(?=#+ |> |~~~|[-+*] )/, "\\");
}
