import { plainText } from "./text.ts";

/** Characters that no editor or rendered page shows, and in which a whole text can be spelled. */
const INVISIBLE =
  /[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\u{1bca0}-\u{1bca3}\u{1d173}-\u{1d17a}\u{e0000}-\u{e0fff}]+/gu;
/** Emoji and many scripts need one of these after a character: a joiner, a direction or a choice of glyph. */
const SHAPING =
  /^(?:\ufe0f?\u200d|[\u200c\u200e\u200f\u061c\u180e\u{e0100}-\u{e01ef}]|[\u180b-\u180d]|[\ufe00-\ufe0f])$/u;
/** These set right-to-left words apart, unlike the two that override their order. */
const DIRECTION = /^[\u202a-\u202c\u2066-\u2069]$/;
const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;
/** The letters that make a black flag England's, Scotland's or Wales'. */
const FLAG = /^\u{e0067}\u{e0062}[\u{e0061}-\u{e007a}]{3}\u{e007f}$/u;

/** A text without control characters, and without what a person reading it would not see. */
export function visibleText(text: string): string {
  if (!/[^\n -~]/.test(text)) return text;
  return plainText(text).replace(INVISIBLE, (run: string, at: number) => {
    const before = text.slice(Math.max(0, at - 2), at);
    const shapes = SHAPING.test(run) && (/[^\x00-\x7f]$/.test(before) || text[at + run.length] === "\u20e3");
    const directs = DIRECTION.test(run) && RIGHT_TO_LEFT.test(before + text.charAt(at + 1));
    return shapes || directs || (before === "🏴" && FLAG.test(run)) ? run : "";
  });
}
