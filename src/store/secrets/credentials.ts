import { type Span, spansOf } from "./span.ts";
import { isKey, isPlaceholder } from "./values.ts";

const AUTHORIZATION =
  /authorization\\?["'`]?\]?[ \t]{0,8}[:=,][ \t]{0,8}\\?["'`]?(?:[a-z-]{3,12} {1,8})?([\w+/~.:-]{7,}[\w+/~-]=*(?:\.{3}|…)?)/gi;
const BEARER = /\bbearer {1,8}([\w+/~.-]{15,}[\w+/~-]=*(?:\.{3}|…)?)/gi;
const BASIC = /\bBasic ([A-Za-z\d+/]{7,200}=*)/g;

/** What follows `Authorization:`, `Bearer` or `Basic`. The scheme's name stays. */
export function headerCredentials(text: string): Span[] {
  if (!/authorization|bearer|basic /i.test(text)) return [];
  const isCredential = (value: string): boolean => isKey(value) && !/^[A-Z\d-]{1,20}$|\.[a-z]{2,4}$/.test(value);
  return [
    ...spansOf(text, AUTHORIZATION, isCredential),
    ...spansOf(text, BEARER, isCredential),
    ...spansOf(text, BASIC, isEncodedLogin),
  ];
}

const DOCKER_LOGIN = /\bauth\\?["']?[ \t]{0,8}[:=][ \t]{0,8}\\?["']?([A-Za-z\d+/]{7,8000}=*)/g;
const KUBERNETES_FILE =
  /(?:\.dockerconfigjson|\.dockercfg|client-key-data|tls\.key)["']?: {1,8}["']?([A-Za-z\d+/]{40,}=*)/g;

/** What Docker's and Kubernetes' files keep in base64. */
export function encodedCredentials(text: string): Span[] {
  if (!/auth|\.docker|key/.test(text)) return [];
  const isLogin = (value: string): boolean => isEncodedLogin(value) || (/^[^/]{20,}$/.test(value) && isKey(value));
  return [...spansOf(text, DOCKER_LOGIN, isLogin), ...spansOf(text, KUBERNETES_FILE, isKey)];
}

function isEncodedLogin(value: string): boolean {
  const unpadded = value.replaceAll("=", "");
  return unpadded.length % 4 !== 1 && /^[\w.@$+-]{2,}:[!-~]*\n?$/.test(atob(unpadded));
}

/** The rest of a command, which may go on after a backslash. */
const ARGUMENTS = String.raw`(?:[^\n|;]|(?<=\\)\n){0,400}?`;
const PASSWORD = String.raw`((?<=')[^'\n]{1,200}(?=')|(?<=")[^"\n]{1,200}(?=")|[^\s\0"'\x60]*[^\s\0"'\x60.,;)\\])`;
/** People mistake `-p` for `-P`, and Docker publishes a port with it. */
const PORT = String.raw`(?:ort\b|\d{4,5}(?::\d{2,5})?[.,;)]?(?:[\s"'\x60]|$))`;
const COMMANDS = [
  String.raw`curl\b${ARGUMENTS}\s(?:-[a-zA-Z]{0,4}[uU] ?|--(?:proxy-)?user[ =])["']?[^\s:"']{0,100}:`,
  String.raw`(?:mysql|mysqldump|mysqladmin|mariadb)(?: -[^\s]{1,80}(?: [^\s-]\S{0,80})?){0,12} -p(?!${PORT})`,
  String.raw`(?:sshpass|(?:docker|podman|az) login${ARGUMENTS}) -p `,
  String.raw`redis-cli\b${ARGUMENTS} -a `,
];
const COMMAND_PASSWORD = new RegExp(String.raw`\b(?:${COMMANDS.join("|")})["']?${PASSWORD}`, "g");

/** Passwords after the short flags of commands that are known to take one. */
export function commandPasswords(text: string): Span[] {
  if (!/curl|mysql|mariadb|sshpass| login |redis-cli/.test(text)) return [];
  return spansOf(text, COMMAND_PASSWORD, (value) => value.length >= 4 && !/^[-<]/.test(value) && !isPlaceholder(value));
}
