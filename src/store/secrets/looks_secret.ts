import { isPlaceholder, isRandom } from "./values.ts";

/** A name such as `DB_PASSWORD`, and the value that it is given. */
export interface Setting {
  name: string;
  isPassword: boolean;
  /** What stands between the two, spaces included. */
  sign: string;
  value: string;
  isQuoted: boolean;
}

const LOCATION =
  /^(?:[a-z][\w+]*:\/\/|arn:|sha\d+[:-]|(?:~|\.\.?|\$\w+)\/|\/[a-z.][a-z\d_.-]+(?:\/|$)|\/Users\/|[A-Z]:[\\\0]|(?:env|file|vault|ssm):)/;
const FILE_OR_ADDRESS =
  /^[\w./@-]+\.(?:[a-z]{2,4}|p8|p12)(?:[:#]L?\d+(?:[-:]\d+)?)?$|^[a-z][a-z_-]*(?:\/[a-z][a-z_-]*\d?)+\/?$/;
const QUANTITY =
  /^(?:v?\d+(?:\.\d+)+|\d{4}-\d\d-\d\d|[~<>]?=?\d[\d,._+/–-]*(?:[a-z%]{1,2}|-?(?:char|bit|byte|digit|min|sec|hour|day|word|token)[a-z-]*)$|\d+[,_–-]\d+(?:[,_]\d+)*$|#\d+$)/;
const TECHNICAL_TERM =
  /^(?:argon2|pbkdf2|bcrypt|scrypt|sha-?\d|md5|base-?\d\d|aes-?\d|[hrep]s\d{3}|rsa-?\d|ed25519|utf-?\d|oauth-?\d|u?int(?:8|16|32|64)|(?:var)?char\(|jwt\W|m(?:in|ax)[-_]|uuid-?v?\d|bytes\d|hmac|x\.?509|rfc-?\d|iso-?\d|auth0|1password|k8s|fido2|[cop]\d+k_base)/i;
/** A ticket, a colour or a selector. */
const LABEL = /^[A-Z]{2,8}[-#]\d{1,5}$|^#(?:[\da-f]{6,8}|[a-z-]+)$/;
/** A call, an index, a generic type, a property, or the start of a literal. */
const CODE =
  /^[!&*@]?[A-Za-z_$][\w$]*(?:(?:[?!]?\.|::|->)[A-Za-z_$][\w$]*)*(?:[([<]|\|[a-z]+$)|^[([{<]|^\$\{?\w+$|^\/.*\/[a-z]?$/;
const PROPERTY = /^[A-Za-z_$][\w$-]*(?:(?:[?!]?\.|::|->)[A-Za-z_$][\w$-]*)+[!?]?$/;
/** A place in a list of results. In capitals it is more likely a setting, such as a page's access token. */
const CURSOR =
  /(?:^|[?&]|--)(?:(?:next|prev(?:ious)?)[_-]?(?:[pP]age[_-]?)?|(?:[pP]age|[cC]ontinuation|[pP]agination)[_-]?)[tT]oken\W*$/;
/** A variable such as `nextPageToken2`. */
const NUMBERED_NAME = /^[a-z]{2,}(?:[A-Z][a-z]{2,})+\d{1,2}$/;
/** Words that a remark about a secret has, and a passphrase seldom does. */
const REMARK =
  /(?:^|[-_ ])(?:an?|the|is|are|be|to|of|in|or|and|not|no|too|at|for|from|with|must|see|ask|set|use|new|enter|min|max|invalid|wrong|required|password)(?:$|[-_ ])/i;

/** The surer the syntax makes it that the value is a literal, the more like words it may look. */
export function looksSecret(setting: Setting): boolean {
  const { name, sign, value, isPassword, isQuoted } = setting;
  if (value.length < (isPassword ? 6 : 8) || isSomethingElse(setting)) return false;
  const isFlag = name.startsWith("--");
  const isVariable = sign === "=" && /^[A-Z\d_]+$/.test(name);
  const isProse = /^ (?:(?:is|was|to):? )?$/.test(sign) && !isFlag;
  if (/\s/.test(value)) return isPassword && isQuoted && !isProse && isPassphrase(value);
  // Not every key is a secret, nor everything that passes: `cache_key`, `first pass`.
  if (/^pass$/i.test(name)) return !isProse && (isStrongPassword(value) || isWordWithDigits(value));
  if (/(?:cache|public|publishable|idempotency|partition|primary)_key/i.test(name)) return false;
  if (CURSOR.test(name)) return false;
  if (isVagueName(name)) return !isProse && /^[A-Z\d_]+$|^[?&]|[?&]\w+$|_auth$/.test(name) && isLongKey(value);
  if (isProse) {
    return isPassword ? isStrongPassword(value) || (sign !== " " && isWordWithDigits(value)) : isProseKey(value);
  }

  const isLiteral = isQuoted || isVariable || (isFlag && sign === "=");
  if (isPassword) return isPasswordValue(value, isLiteral);
  if (/^[\d\W]+$/.test(value)) return value.length >= 20;
  if (!isLiteral && !/secret/i.test(name) && NUMBERED_NAME.test(value) && !isRandom(value)) return false;
  // An abbreviated commit.
  if (sign.trim() === ":" && !isQuoted && /^[\da-f]{7,12}$/.test(value)) return false;
  if (isRandom(value) && (/\d/.test(value) || value.length >= 16)) return true;
  if (isVariable && /SECRET/.test(name)) return true;
  return isStrongPassword(value) || ((isLiteral || sign === "=") && isWordWithDigits(value));
}

function isSomethingElse({ name, sign, value, isQuoted }: Setting): boolean {
  const sample = value.slice(0, 200);
  if (isPlaceholder(value) || [LOCATION, FILE_OR_ADDRESS, LABEL].some((form) => form.test(sample))) return true;
  if (value.length < 32 && (QUANTITY.test(value) || TECHNICAL_TERM.test(value))) return true;
  if (sample.startsWith("--") || !/[A-Za-z\d]/.test(sample)) return true;
  const isOtherScript = (sample.match(/[^\0-\x7f]/g) ?? []).length > sample.length / 2;
  if (isOtherScript) return true;
  // Quotes and environment files seldom hold code.
  if (isQuoted) return PROPERTY.test(sample) && !/\d/.test(sample);
  const isVariable = sign === "=" && /^[A-Z\d_]+$/.test(name);
  if (isVariable && /\d/.test(sample) && !/^[a-z_][\w.]{4,}[([]|^[<[]/.test(sample)) return false;
  if (PROPERTY.test(sample)) return !isRandom(sample);
  const callee = sample.split(/[([<]/)[0]!;
  return CODE.test(sample) && (!isRandom(callee) || /^[a-z\d_.]{3,}$/.test(callee));
}

function isVagueName(name: string): boolean {
  if (/(?:api|access|secret|private|account|signing|encryption|master|license|auth|app|client)_key/i.test(name)) {
    return false;
  }
  return /_(?:key|pat|auth)(?![a-z]|_base)|[?&](?:key|sig|(?:x-amz-)?signature)$/i.test(name);
}

function isPasswordValue(value: string, isLiteral: boolean): boolean {
  const isNameOfOne = /pass|pwd|secret|hash/i.test(value) && /^[A-Za-z_-]+\d?$/.test(value);
  if (isNameOfOne && !isLiteral) return false;
  if (/\d/.test(value) || /[A-Za-z][!@#$%^&*+~]+[A-Za-z]/.test(value)) return true;
  if (/^[!-~]{10,}$/.test(value) && isRandom(value)) return true;
  if (isLiteral) return !REMARK.test(value) && /^[!-~]+$/.test(value);
  return /^[a-z]{20,}$/.test(value) || isPassphrase(value);
}

function isPassphrase(value: string): boolean {
  return /^[a-z]+(?:[ -][a-z\d]+){3,9}$/.test(value) && !REMARK.test(value);
}

function isWordWithDigits(value: string): boolean {
  return /^[A-Za-z]{4,}\d+[A-Za-z\d]*!?$/.test(value);
}

function isStrongPassword(value: string): boolean {
  if (!/\d/.test(value) || !/[a-z]/.test(value)) return false;
  return /\w[!@#$%^&*]/.test(value) || (/^\w*[A-Z]\w*$/.test(value) && isRandom(value));
}

function isLongKey(value: string): boolean {
  return /^[\w+/=%:-]{20,}$/.test(value) && /[A-Za-z\d]{16}/.test(value) && isRandom(value);
}

/** In a sentence, a hexadecimal value is more likely a commit, unless it has a length that those never have. */
function isProseKey(value: string): boolean {
  return isLongKey(value) && !/^[\da-f]{40}$/.test(value);
}
