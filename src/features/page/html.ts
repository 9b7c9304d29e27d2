import { unicodeEscape } from "../../util/text.ts";
import { visibleText } from "../../util/visible.ts";
import assets from "./assets.ts";
import type { PageData } from "./data.ts";

/** The whole page. Stored text is only in its JSON, from which the script makes text nodes. */
export async function pageHtml(data: PageData): Promise<string> {
  const { script, style } = assets();
  const policy = [
    "default-src 'none'",
    `script-src '${await hashOf(script)}'`,
    `style-src '${await hashOf(style)}'`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>ThreadMind</title>
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript. In a terminal, <code>threadmind items --all</code> lists the same items.</noscript>
<script type="application/json" id="data">${inertJson(data)}</script>
<script type="module">${script}</script>
</body>
</html>
`;
}

/** With no `<` in it, nothing can end its element or start a comment. */
function inertJson(data: PageData): string {
  return JSON.stringify(data, (_, value) => typeof value === "string" ? visibleText(value) : value)
    .replaceAll("<", unicodeEscape("<"));
}

async function hashOf(text: string): Promise<string> {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return `sha256-${btoa(String.fromCharCode(...new Uint8Array(hash)))}`;
}
