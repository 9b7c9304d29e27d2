// Tells a secret from what else can stand in its place.

export const MASK = "[secret]";

/** How much of a value is judged. */
const SAMPLE = 200;

const ELIDED = /x{4}|X{4}|\*{3}|\.{3}|…|•|0{12}|EXAMPLE|\[secret\]/;
const STAND_IN =
  /(?:^|[-_. ])(?:your|example|sample|placeholder|redacted|dummy|fake|here|todo|(?:change|replace)[-_]?(?:me|it|this))(?:$|[-_. ])/i;
const REFERENCE =
  /\$\{|^\$\(|\$\(\w+\)|\{\{|#\{|^\$[A-Za-z_][\w:.]*$|^\$\d$|^%\w+%?$|^%\(|^<.*>$|^\{.*\}$|^\[.*\]$|^__\w+__$/;
const VARIABLE = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/;
/** What examples and local defaults use for a password, and the values of a setting. */
const STOCK_WORD =
  /^(?:(?:my|the|some|db|user|app|new|old|test|dev)[-_]?)?(?:pass(?:word|wd|phrase)?|pwd?|secret|token|(?:api[-_]?)?key|value|string|user(?:name)?|admin|root|guest|postgres|mysql|redis|test(?:ing)?|foo|bar|x+|true|false|null|none|undefined|empty|unset|required|optional|enabled|disabled|default|hidden|masked|always|never|include|omit|same-origin|x-oauth-basic)$/i;

/** Whether a value only stands for a secret: `<token>`, `$TOKEN`, `your-key-here`, `sk-xxxx`. */
export function isPlaceholder(value: string): boolean {
  const sample = value.slice(0, SAMPLE);
  if (value.includes(MASK) || ELIDED.test(sample) || REFERENCE.test(sample) || STOCK_WORD.test(sample)) return true;
  return (STAND_IN.test(sample) || VARIABLE.test(sample) || /^your[A-Z]/i.test(sample)) && !isRandom(sample);
}

/** Whether a value was generated, rather than put together from words as a name is. */
export function isRandom(value: string): boolean {
  const sample = value.slice(0, SAMPLE);
  const pieces = sample.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const switches = sample.match(/[A-Za-z]\d+(?=[A-Za-z])/g) ?? [];
  const words = pieces.filter(isWord);
  const scraps = pieces.length - words.length;
  const isFewWords = words.join("").length < 0.55 * pieces.join("").length;
  return switches.length >= 3 || isFewWords || (scraps >= 4 && scraps >= words.length);
}

function isWord(piece: string): boolean {
  if (/^(?:db|id|ci|js|ts|gh|my|to|of|in|is|jwt|ssh|ssl|tls|npm|src|cfg|ctx|https?|smtp|csrf|pwd)$/i.test(piece)) {
    return true;
  }
  return piece.length >= 3 && /[aeiouy]/i.test(piece) && !/[^aeiouy]{5}|q[^ul]|[jxzv][^aeiouypct]/i.test(piece);
}

/** For a value whose prefix or place already says that it is a key. */
export function isKey(value: string): boolean {
  return isRandom(value) && !isPlaceholder(value);
}
