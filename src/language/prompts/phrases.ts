// The wordings that reading.ts goes by. Sets hold whole words; lists hold regular expressions.

const wordsOf = (...lines: string[]): ReadonlySet<string> => new Set(lines.join(" ").split(" "));

/** Any of these as whole words. It does without `\b`, which knows only ASCII. */
function anyOf(spaced: readonly string[], unspaced: readonly string[] = []): RegExp {
  return new RegExp([`(?<![a-zà-ÿа-я])(?:${spaced.join("|")})(?![a-zà-ÿа-я])`, ...unspaced].join("|"), "i");
}

export const GREETINGS = wordsOf(
  "hi hello hey yo hiya howdy morning afternoon evening there claude codex gemini bye ping",
  "hallo hola bonjour salut ciao olá привет здравствуй こんにちは 你好 안녕 안녕하세요",
);

export const GO_AHEADS = wordsOf(
  "y yes yeah yep yup ya ok okay k kk sure fine good great nice cool perfect awesome right alright agreed lgtm",
  "go on ahead for it do that this so continue contine continu proceed carry keep going resume next again try retry",
  "more please pls plz thanks thank thx ty you cheers sounds looks to me and then now very much lets let s work done",
  "hmm hm oh ah",
  "ja weiter mach danke bitte oui continuez merci vas sí si sigue continúa continua gracias por favor vale sim",
  "obrigado grazie avanti да ок давай продолжай дальше спасибо хорошо",
  "はい 続けて 続けてください お願いします ありがとう 好 好的 可以 没问题 沒問題 继续 請繼續 请继续 谢谢 네 응 계속 계속해 계속해줘 주세요 고마워",
);

/** Lays down a rule for good, whatever else the sentence says. */
export const FROM_NOW_ON = anyOf([
  "from (?:now|here) on|going forward|in (?:the )?future|as a rule|(?:don'?t|do not) ever",
  "ab jetzt|désormais|a partir de ahora|запомни|впредь",
], ["今後|これから|以后|记住|앞으로"]);

/** Lays down a rule for good, unless the sentence is a report. */
export const ALWAYS = anyOf([
  "always|never(?! ?mind)|every time you",
  "(?<!(?:don'?t|can'?t|not|i|you) )remember(?! (?:when|what|how|why|if|where))",
  "niemals|immer|jamais|toujours|nunca|siempre|sempre|никогда|всегда",
], ["必ず|絶対に|常に|永远|始终|一律|항상|절대"]);

/** "It never loads", "the test always fails". */
export const REPORT = anyOf([
  "(?:it|this|that|they|which|is|are|was|i|i'?ve) (?:never|always)",
  "(?:never|always) (?!embed|\\w*eed )\\w+(?:ed|[^sua ]s)",
]);

/** Binds at least the work in hand. */
export const BINDING = anyOf([
  "don'?t(?! (?:know|think|understand|see|get|remember))|do not|(?:you|we) (?:can'?t|cannot|may not)",
  "must(?:n'?t)?|should(?:n'?t| not)|ha(?:s|ve) to|needs? to (?:be|stay)|make sure|be sure",
  "only|avoid|stop \\w+ing|without \\w+ing|no more|not allowed|off limits|hands off|out of scope",
  "prefer|instead of|rather than|stick (?:to|with)|stays?|leave .{1,40} (?:alone|as is)|ask (?:me )?(?:before|first)",
  "^(?:and |also |btw,? |oh,? )?(?:no(?! idea| thanks| problem| worries)|keep(?! going)|use) \\w+",
  "nicht|keine?|nur|ne \\S+ pas|не|нельзя|только",
], [", (?:not|no) \\w", "ないで|禁止|しないこと|不要|不能|必须|只|하지 ?마|금지|반드시"]);

/** May take back something that was said before. */
export const REVERSAL = anyOf([
  "actually|after all|no longer|any ?more|never ?mind|changed? my mind|on second thoughts?|take (?:that|it) back",
  "(?:scratch|forget|ignore|disregard) (?:that|what|about|the|my)|(?:is|are|'s) (?:fine|ok|okay|allowed)",
  "you (?:can|may) |feel free|doch|finalement|en realidad|можно|отмен[а-я]*",
], ["やっぱり|其实|算了|可以用|그냥"]);

/** Words that rules are made of, whatever they are about. */
export const NO_SUBJECTS = wordsOf(
  "an as at be by if in is of or up us we my no ll re ve the are was were has have had not don doesn can cannot may must should will would could never always ever only",
  "any all every each with without from into about when what which where there these those they them their our your its",
  "but also just than instead rather use using used make sure avoid prefer stop add fix run change new code file files",
);

/** Asks what the work was. */
export const WHERE_WERE_WE = anyOf([
  "where (?:were|was|are) (?:we|i)|where we were|(?:left|leave) off|what (?:were|was) (?:we|i|you) (?:doing|working)",
  "what(?:'?s| is) (?:next|left)|catch me up",
  "wo waren wir|où en \\S+|dónde (?:est|íbamos|nos)\\S*|остановились",
]);

/** A verb counts only as an order, at the start of a clause: "the continue button" is none. */
const ORDER = "(?<=^|[.,;:!?] |(?:ok|okay|so|now|and|please|pls|just|let'?s|you|we) )";

export const CARRY_ON = anyOf([
  `${ORDER}(?:contin(?:ue|e|u)|carry on|keep going|go on|go ahead|proceed|resume|recap|next step)`,
  `${ORDER}(?:finish (?:it|up|this|that|the rest|what)|finish$|back to (?:it|work|that|what|where))`,
  "pick (?:it |this |things )?(?:back )?up (?:where|from|again)|pick (?:it|this|things) (?:back )?up",
  "as (?:we|i) (?:were|was|said)",
  "weiter(?:machen)?|reprend\\w*|continu(?:ez|ons|a|ar|emos)|continúa|sigue|sigamos|продолж[а-я]*|дальше",
], ["続[きけ]|继续|繼續|接着|계속|이어서"]);

/** With a question mark, these start a question. */
export const ASKS = /^(?:what|why|how|where|when|who|which|is|are|was|does|did|do you|whats|wat)\b/i;
/** These do even without one. "What I want is…" doesn't. */
export const PLAINLY_ASKS = /^(?:what|why|how|where)(?:'?s| is| are| was| were| do| does| did| come)\b/i;
export const ASKS_FOR_WORK = /^(?:(?:can|could|would|will) (?:you|we|u)|how about|why (?:not|don'?t)|what if)\b/i;
