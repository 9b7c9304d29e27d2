import { linesOf } from "../util/text.ts";

/** The line of the first conflict marker, counted from 1, or 0. A lone `=======` is Markdown, not a marker. */
export function conflictLine(text: string): number {
  const found = ["<<<<<<<", ">>>>>>>"].flatMap((marker) => {
    // Not one regular expression, which would try every character of a large file in every hook.
    for (let at = text.indexOf(marker); at >= 0; at = text.indexOf(marker, at + 1)) {
      if (/^[\r\n]?$/.test(text.charAt(at - 1)) && /^[ \r\n]?$/.test(text.charAt(at + marker.length))) return [at];
    }
    return [];
  });
  return found.length ? lineAt(text, Math.min(...found)) : 0;
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

/** The two texts that a file with conflict markers stands for. Undefined if the markers don't pair up. */
export function sidesOf(text: string): [string, string] | undefined {
  const sides: [string[], string[]] = [[], []];
  let within: "both" | "ours" | "base" | "theirs" = "both";
  for (const line of linesOf(text)) {
    const marker = /^([<|=>])\1{6}(?: |$)/.exec(line)?.[1];
    if (marker === "<" && within === "both") within = "ours";
    else if (marker === "|" && within === "ours") within = "base";
    else if (marker === "=" && (within === "ours" || within === "base")) within = "theirs";
    else if (marker === ">" && within === "theirs") within = "both";
    else if (marker === "<" || marker === ">") return undefined;
    else if (within === "both") sides.forEach((side) => side.push(line));
    else if (within !== "base") sides[within === "ours" ? 0 : 1].push(line);
  }
  return within === "both" ? [sides[0].join("\n"), sides[1].join("\n")] : undefined;
}
