import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { statOf } from "../../src/util/files.ts";
import { scenario } from "./sandbox.ts";

export const CHROMIUM = Deno.env.get("CHROMIUM_BIN") ??
  (Deno.env.get("PATH") ?? "").split(":").map((folder) => `${folder}/chromium`).find((path) => statOf(path));

export function browserScenario(name, body) {
  scenario(`${name}${CHROMIUM ? "" : " (skipped: there is no Chromium)"}`, body, { ignore: !CHROMIUM });
}

/**
 * Writes a folder's page and opens it, as `{ page, requests, errors }`. The options are those of Playwright's contexts.
 * The browser closes with the sandbox.
 */
export async function openPage(folder, { flags = [], ...options } = {}) {
  const { sandbox } = folder;
  const file = `${sandbox.dir}/page.html`;
  folder.tm("view", "--out", file, ...flags);
  if (!sandbox.browser) {
    const args = ["--disable-gpu", "--disable-quic", "--disable-lcd-text", "--font-render-hinting=none"];
    sandbox.browser = await chromium.launch({ executablePath: CHROMIUM, args, env: sandbox.env });
    sandbox.cleanups.push(() => sandbox.browser.close());
  }
  const page = await sandbox.browser.newPage({ viewport: { width: 1200, height: 800 }, ...options });
  const [requests, errors] = [[], []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(pathToFileURL(file).href);
  assert.deepEqual(errors, []);
  return { page, requests, errors };
}
