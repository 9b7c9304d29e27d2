import { type Span, spansOf } from "./span.ts";
import { isKey, isPlaceholder, isRandom } from "./values.ts";

/** Forms that no name has, wherever they start. */
const UNMISTAKABLE = [
  /gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{40,}/, // GitHub
  /(?<![A-Z\d])(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}(?![A-Za-z\d])/, // AWS
  /sk-ant-[a-z]{3,5}\d\d-[\w-]{30,}/, // Anthropic: API keys and login tokens
  /AIza[\w-]{30,}|GOCSPX-[\w-]{20,}/, // Google
  /pypi-Ag[\w-]{30,}/, // PyPI
  /\b(?:[sr]k_live_[A-Za-z\d]{24,}|hf_[A-Za-z]{34}\b|glpat-[\w-]{20}(?![\w-]))/, // Stripe, Hugging Face, GitLab
  /AGE-SECRET-KEY-1[A-Z\d]{50,}/, // age
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]{8,}(?:\.[\w-]{16,}){0,2}/, // JWT
];

/** Prefixes that a name could have too, so they must start a word and what follows must look generated. */
const PREFIXED = [
  /sk-[\w-]{20,}/, // OpenAI, OpenRouter, DeepSeek and others
  /[sr]k_(?:live|test|prod)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d+/]{20,}=*/, // Stripe
  /(?:xox[abeoprs](?:\.xox[bp])?|xapp)-\d[A-Za-z\d-]{16,}/, // Slack
  /gl(?:pat|dt|rt|ptt|cbt|oas|ft|agent|soat)-[\w-]{20,}(?:\.\w\w\.\w{9})?/, // GitLab
  /ghs_\d+_[\w-]{10,}\.[\w.-]{20,}/, // GitHub Apps
  /ya29\.[\w.-]{19,}[\w-]|1\/\/0[\w-]{30,}/, // Google's access and refresh tokens
  /(?:npm|hf|r8|gsk|sbp|rubygems|do[opr]_v1|nfp|pul)[_-][A-Za-z\d]{30,}/, // npm, Hugging Face, Replicate, Groq, …
  /(?:xai|pplx|nvapi|tvly|xkeysib|PMAK)-[\w-]{30,}/, // xAI, Perplexity, Nvidia, Tavily, Brevo, Postman
  /(?:sb_secret|sntry[su]|pscale_(?:tkn|pw)|lsv2_(?:pt|sk))_[\w+/=-]{24,}/, // Supabase, Sentry, PlanetScale, LangSmith
  /SG\.[\w-]{16,64}\.[\w-]{16,}/, // SendGrid
  /SK[\da-f]{32}\b|key-[\da-f]{32}\b|[\da-f]{32}-us\d\d?\b/, // Twilio, Mailgun, Mailchimp
  /sq0(?:atp|csp)-[\w-]{22,}|ATATT3[\w=-]{40,}|dp\.(?:pt|st|sa|ct)\.[\w.-]{39,}\w/, // Square, Atlassian, Doppler
  /[\w~.-]{3}\dQ~[\w~.-]{30,33}[\w~-]/, // Azure's client secrets
  /(?:bot)?\d{8,10}:AA[\w-]{33}/, // Telegram
  /[MNO][\w-]{23,25}\.[\w-]{6}\.[\w-]{27,}/, // Discord
  /lin_api_\w{32,}|ntn_\d{11}[A-Za-z\d]{35,}|figd_[\w-]{40,}/, // Linear, Notion, Figma
  /shp(?:at|ca|pa|ss)_[A-Za-z\d]{32,}|vc[aikpr]_[A-Za-z\d]{20,}/, // Shopify, Vercel
  /glc_[A-Za-z\d+/]{32,}=*|glsa_[A-Za-z\d]{32}_[\dA-Fa-f]{8,}/, // Grafana
  /ops_ey[\w+/-]{100,}=*|hv[bsr]\.[\w-]{90,}/, // 1Password, Vault
  /dapi[\dA-Fa-f]{32,}(?:-\d)?|dckr_pat_[\w-]{27,}/, // Databricks, Docker
  /cf(?:at|k|ut)_[A-Za-z\d]{48,}|tskey-[a-z]{2,20}-\w{8,40}-\w{16,}/, // Cloudflare, Tailscale
];

const ANY_UNMISTAKABLE = new RegExp(anyOf(UNMISTAKABLE), "g");
const ANY_PREFIXED = new RegExp(`(?<![A-Za-z\\d])(?:${anyOf(PREFIXED)})`, "g");
const WEBHOOK =
  /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{24,})/g;

/** Every key has such a stretch. Most prose has none, and is spared compiling the patterns. */
const LONG_WORD_WITH_DIGIT_OR_CAPITAL = /[\dA-Z][\w+/.~-]{15}|[\w+/.~-]{15}[\dA-Z]/;

/** JWTs, and the keys of known services. */
export function vendorKeys(text: string): Span[] {
  if (!LONG_WORD_WITH_DIGIT_OR_CAPITAL.test(text)) return [];
  return [
    ...spansOf(text, ANY_UNMISTAKABLE, (key) => !isPlaceholder(key)),
    ...spansOf(text, ANY_PREFIXED, isGenerated),
    ...spansOf(text, WEBHOOK, isKey),
  ];
}

/** It goes by the parts, since a key's prefix is made of words, and a name can have a date or a version in it. */
function isGenerated(key: string): boolean {
  const parts = key.match(/[A-Za-z\d]{10,}/g) ?? [];
  const isMixedCase = /[a-z][A-Z]/.test(key);
  return (parts.some(isRandom) || (isMixedCase && isRandom(key))) && !isPlaceholder(key);
}

function anyOf(patterns: readonly RegExp[]): string {
  return patterns.map(({ source }) => source).join("|");
}
