import { pageHtml } from "../features/page/html.ts";
import { openInBrowser } from "../features/page/opener.ts";
import { pageData } from "../features/page/page_data.ts";
import { writePageTo, writePrivatePage } from "../features/page/write_page.ts";
import { authorIn } from "../workspace/writer.ts";
import { command, print, terminalCaller } from "./terminal.ts";

export const view = command("view", "Open the memory as a page in your browser", "view", "view --out memory.html")
  .option("--out <file>", "only write the page, without what is personal")
  .option("--personal", "with --out, keep your own items, words and local history in it")
  .action(async ({ out, personal = false }: { out?: string; personal?: boolean }) => {
    if (out === "") view.error("error: name the file");
    const caller = terminalCaller();
    const { data, warnings } = pageData(caller, await authorIn(caller), { personal: personal || !out });
    const html = await pageHtml(data);
    for (const warning of warnings) print(warning);
    if (out) {
      writePageTo(out, html, { personal });
      return print(
        `Wrote ${out}. ${data.hasPersonal ? "It has what is personal, too." : "Nothing personal is in it."}`,
      );
    }
    const path = writePrivatePage(caller, html);
    print(await openInBrowser(path) ? `Opened ${path}` : `Open this file in a browser: ${path}`);
  });
