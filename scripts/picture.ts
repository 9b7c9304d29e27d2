// Takes the README's picture of `threadmind view`.
import { join } from "pathe";
import { CHROMIUM, openPage } from "../tests/support/browser.ts";
import { type Folder, withSandbox } from "../tests/support/sandbox.ts";
import { inventedMemory } from "./invented_memory.ts";
import { ROOT } from "./shared.ts";

if (!CHROMIUM) {
  console.error("This needs chromium on PATH, or its path in CHROMIUM_BIN.");
  Deno.exit(1);
}

await withSandbox(async (repo: Folder) => {
  const { page } = await openPage(inventedMemory(repo), { viewport: { width: 1120, height: 680 } });
  await page.screenshot({ path: join(ROOT, "docs/view.png") });
  console.log("Wrote docs/view.png");
});
