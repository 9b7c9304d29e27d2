import { runsIn } from "../../markdown/inline.ts";

const NUMBER = String.raw`(?:(?:[a-z\d][\w/.-]{0,100})?#|[a-z][a-z\d]{1,9}-)\d+`;
const ISSUE_ADDRESS = String
  .raw`(?:https?://|www\.)[^\s<>\x60\\]{1,300}?/(?:issues|pulls?|merge_requests|work_items)/\d+(?:[/?#][\w=&#/-]*)?`;
const LINK_TEXT = String.raw`\[[^[\]\x60]{0,300}\]`;

/** What a hosting site acts on anywhere but in a code span. */
const LIVE = [
  String.raw`!${LINK_TEXT}\([^()\x60]{0,2000}\)`,
  String.raw`${LINK_TEXT}\(${ISSUE_ADDRESS}\)`,
  ISSUE_ADDRESS,
  String.raw`(?<![a-z\d])GH-\d+`,
  String.raw`(?<![a-z\d])@\w[\w/-]*`,
];
const ACTIVE = new RegExp(
  String.raw`(?<live>${LIVE.join("|")})|(?<number>${NUMBER})|(?<escape>\\[!-/:-@[-\x60{-~])|[<\x60\\]|!\[|&(?=#?\w+;)`,
  "gi",
);
/** A stray backtick or backslash would undo one of our code spans, and an entity can spell a reference. */
const ESCAPES: Record<string, string> = { "<": "&lt;", "&": "&amp;", "`": "\\`", "\\": "\\\\", "![": "!\\[" };

const BETWEEN = String.raw`(?:[\s:,*_~([\])]|\b(?:and|issues?)\b){1,20}`;
/** These words close an issue on GitHub, GitLab or Bitbucket, when its number or a list of them follows. */
const ENDS_IN_CLOSING_WORD = new RegExp(`(?<![a-z])(?:clos|fix|resolv|implement)[a-z]{0,3}${BETWEEN}$`, "i");
const CONTINUES_LIST = new RegExp(`^${BETWEEN}$`, "i");

/** An item's words, such that a hosting site hides none of them, loads no image, notifies no one and closes no issue. */
export function inert(wording: string): string {
  const pieces = runsIn(wording).flatMap(({ kind, source }) => kind === "code" ? source : inertPieces(source));
  // Two code spans that touch would be read as other ones.
  return pieces.filter(Boolean)
    .map((piece, i, all) => piece.startsWith("`") && all[i - 1]?.endsWith("`") ? ` ${piece}` : piece).join("")
    .replace(/^(?=#+ |> |~~~|[-+*] )/, "\\");
}

function inertPieces(source: string): string[] {
  // Sites look for references in the rendered text, where these escapes are gone.
  const text = source.replace(/\\(.)/g, (escape, character) => "@#:/.-".includes(character) ? character : escape);
  const pieces: string[] = [];
  let copied = 0;
  for (const { 0: found, index, groups: { live, number, escape } = {} } of text.matchAll(ACTIVE)) {
    const before = text.slice(copied, index);
    const followsLive = pieces.at(-1)?.startsWith("`") && CONTINUES_LIST.test(before);
    const isLive = live || (number && (followsLive || ENDS_IN_CLOSING_WORD.test(before)));
    pieces.push(before, isLive ? `\`${found}\`` : number ?? escape ?? ESCAPES[found]!);
    copied = index + found.length;
  }
  return [...pieces, text.slice(copied)];
}
