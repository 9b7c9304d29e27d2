// Stored text comes with any pull request, and must not pass for what ThreadMind, an agent program or the user says.
import { loose } from "../util/text.ts";
import { visibleText } from "../util/visible.ts";

export const STORED_MARK = "[stored text] ";

/** What may stand before a line's first word. */
const LEAD = /^(?:[\s#>*_`+•-]|\d{1,9}[.)]\s)*/;
const OUR_LINES =
  /^(?:thread ?mind\W{0,3}(?::|recalls)|»(?![^«]*«)|the user['’]?s words so far|left out for space:|possibly stale:)/;
const OUR_HEADINGS =
  /^(?:thread\W{0,3}:|hand-?off\W{0,3}: unsaved|system context|abandoned \(do not|the user['’]?s (?:words|own memory)|included from|this conversation only)/;
/** Cyrillic and Greek letters, and the Latin ones that they look like. */
const [LOOKALIKES, LATIN] = ["аеорсхуіѕԁһтнмαεορτιμνη", "aeopcxyisdhthmaeoptimnh"];

/** The tags that agent programs put around what is not the user's or a tool's own text. */
const HOST_TAG = new RegExp(
  String
    .raw`<(\s*/?\s*(?:system|(?:[\w:-]{1,30}[_-])?(?:reminder|instructions|hook)(?:[_-]\w{1,20})?|[\w:-]{1,30}[_-]notification|` +
    String.raw`(?:session|environment|additional)[_-]context|(?:function|tool)[_-](?:calls?|results?)|` +
    String.raw`(?:user|human|assistant)[_-](?:message|query|prompt|turn)|\|\w{1,20}\|)(?:\s[^<>]{0,100})?)>`,
  "gi",
);

/** Any text as a model may be given it: with nothing invisible, and no tag that would end its wrapping. */
export function forModel(text: string): string {
  const visible = visibleText(text);
  return visible.includes("<") ? visible.replace(HOST_TAG, defused) : visible;
}

/** Marks each line that reads as one of ours. */
export function markedAsStored(text: string): string {
  return text.split("\n").map((line) => {
    const lead = LEAD.exec(line)![0];
    const opening = folded(line.slice(lead.length, lead.length + 60).replace(/[*_`]/g, ""));
    const isOurs = OUR_LINES.test(opening) || (lead.includes("#") && OUR_HEADINGS.test(opening));
    return isOurs ? lead + STORED_MARK + line.slice(lead.length) : line;
  }).join("\n");
}

/** A type's parameter, as in `List<Reminder>`, is no tag. */
function defused(tag: string, inside: string): string {
  return /^[A-Z][a-z][A-Za-z]*$/.test(inside) ? tag : `‹${inside}›`;
}

function folded(text: string): string {
  if (!/[^ -~]/.test(text)) return text.toLowerCase();
  return loose(text).replace(/[\u0370-\u052f]/g, (letter) => LATIN[LOOKALIKES.indexOf(letter)] ?? letter);
}
