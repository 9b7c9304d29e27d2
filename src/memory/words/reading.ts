import { ownLines } from "./pasted.ts";

// What a prompt reads as. These are guesses, so they only ever decide what goes first when not all can be kept.

const GREETINGS = "hi hello hey yo hiya howdy morning afternoon evening there claude codex gemini bye test ping " +
  "hallo hola bonjour salut ciao olá привет здравствуй こんにちは 你好 안녕 안녕하세요";
const GO_AHEADS =
  "y yes yeah yep yup ya ok okay k kk sure fine good great nice cool perfect awesome right alright agreed lgtm " +
  "go on ahead for it do that this so continue contine continu proceed carry keep going resume next again try retry more " +
  "please pls plz thanks thank thx ty you cheers sounds looks to me and then now very much lets let s work done hmm hm oh ah " +
  "ja weiter mach danke bitte oui continuez merci vas sí si sigue continúa continua gracias por favor vale sim obrigado " +
  "grazie avanti да ок давай продолжай дальше спасибо хорошо はい 続けて 続けてください お願いします ありがとう " +
  "好 好的 继续 請繼續 请继续 谢谢 네 응 계속 계속해 계속해줘 주세요 고마워";

/** Without `\b`, which knows only ASCII. */
const word = (alternatives: string): string => `(?<![a-zà-ÿа-я])(?:${alternatives})(?![a-zà-ÿа-я])`;

const STANDING =
  "from now on|from here on|going forward|in (?:the )?future|remember(?! (?:when|what|how|why|if|where))|" +
  "never(?! ?mind)|always|(?:don'?t|do not) ever|as a rule|every time|ab jetzt|niemals|immer|désormais|jamais|toujours|" +
  "a partir de ahora|nunca|siempre|sempre|никогда|всегда|запомни|впредь";
const STANDING_UNSPACED = "今後|これから|必ず|絶対に|常に|以后|永远|始终|记住|一律|앞으로|항상|절대";
const BINDING =
  "don'?t(?! (?:know|think|understand|see|get|remember))|do not|must(?:n'?t)?|only|avoid|stop \\w+ing|no more|" +
  "should(?:n'?t| not)|make sure|be sure|prefer|instead of|rather than|stick (?:to|with)|not allowed|off limits|hands off|" +
  "has to|have to|needs? to (?:be|stay)|stays?|leave .{1,40} (?:alone|as is)|^(?:and |also |btw,? |oh,? )?(?:no|keep|use) \\w+|, (?:not|no) \\w+|" +
  "nicht|keine?|nur|ne \\S+ pas|не|нельзя|только";
const BINDING_UNSPACED = "ないで|禁止|しないこと|不要|不能|必须|只|하지 ?마|금지|반드시";

const CARRYING_ON =
  "contin\\w*|carry on|keep going|go on|go ahead|proceed|resume|pick (?:it |this |things )?(?:back )?up|" +
  "where (?:were|was|are|did) (?:we|i|you)|where we (?:were|left)|left off|what (?:were|was) (?:we|i|you)|" +
  "what'?s (?:next|left)|what is (?:next|left)|next step|finish|back to|as (?:we|i) (?:were|was|said)|catch me up|recap|" +
  "weiter\\w*|wo waren wir|reprend\\w*|où en \\S+|sigu\\w*|segui\\w*|dónde \\S+|продолж[а-я]*|дальше|остановились";
const CARRYING_ON_UNSPACED = "続[きけ]|继续|繼續|接着|계속|이어서";

const STANDING_RULE = new RegExp(`${word(STANDING)}|${STANDING_UNSPACED}`, "i");
const RULE = new RegExp(
  `${word(`${STANDING}|${BINDING}`)}|, (?:not|no) \\w|${STANDING_UNSPACED}|${BINDING_UNSPACED}`,
  "i",
);
const CARRY_ON = new RegExp(`${word(CARRYING_ON)}|${CARRYING_ON_UNSPACED}`, "i");
const ASKS = /^(?:what|why|how|where|when|who|which|is|are|was|does|did|do you|whats|wat)\b/i;
const ASKS_FOR_WORK = /^(?:(?:can|could|would|will) (?:you|we|u)|how about|why (?:not|don'?t)|what if)\b/i;

export function isGreeting(text: string): boolean {
  return consistsOf(text, `${GREETINGS} good`) && !consistsOf(text, "good");
}

/** "hi", "yes", "continue": it says nothing by itself. */
export function isGoAhead(text: string): boolean {
  const isAskingWhere = text.length < 30 && CARRY_ON.test(text) &&
    (ASKS.test(text) || /^(?:keep|carry|go) /i.test(text));
  return consistsOf(text, `${GREETINGS} ${GO_AHEADS}`) || (isAskingWhere && text.split(" ").length < 6);
}

/** It wants an answer, and no work. */
export function isQuestion(text: string): boolean {
  const sentences = sentencesIn(text);
  return sentences.length > 0 &&
    sentences.every((sentence) =>
      !ASKS_FOR_WORK.test(sentence) &&
      (/[?？]$/.test(sentence)
        ? ASKS.test(sentence) || /[^\x00-\x7f]/.test(sentence)
        : /^(?:what|why|how|where)\b/i.test(sentence))
    );
}

/** The sentences that read as rules, for this piece of work or for good. */
export function rulesIn(text: string): string[] {
  return sentencesIn(text).filter((sentence) => RULE.test(sentence) && !isQuestion(sentence));
}

/** Whether it seems to lay down a rule for good. */
export function hasStandingRule(text: string): boolean {
  // "It never loads" reports a fault.
  const isReport =
    /\b(?:it|this|that|they|which|is|are|was|i|i've|ive) (?:never|always)\b|\b(?:never|always) \w+(?:ed|[^s]s)\b/i;
  return sentencesIn(text).some((sentence) =>
    STANDING_RULE.test(sentence) && !/[?？]$/.test(sentence) && !isReport.test(sentence)
  );
}

/** Whether it asks, in so many words, to go on with the work before. */
export function saysCarryOn(text: string): boolean {
  return !isGreeting(text) && (isGoAhead(text) || CARRY_ON.test(text.slice(0, 60).replace(/continuous\w*/gi, "")));
}

function consistsOf(text: string, list: string): boolean {
  if (text.length > 60) return false;
  const words = text.toLowerCase().split(/[\s!-/:-@[-`{-~’…。、，！？]+|[\ud800-\udfff\u2600-\u27bf\ufe0f]+/).filter(
    Boolean,
  );
  return words.every((each) => ` ${list} `.includes(` ${each} `));
}

/** Of what the user wrote, not of what they pasted. */
function sentencesIn(text: string): string[] {
  return ownLines(text).flatMap((line) => line.replaceAll("’", "'").split(/(?<=[.!?])\s+|(?<=[。！？])/))
    .map((sentence) => sentence.trim()).filter(Boolean);
}
