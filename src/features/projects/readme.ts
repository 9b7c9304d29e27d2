import { readRaw, writeStored } from "../../store/files.ts";
import type { Store } from "../../store/locate.ts";

const README = `# Project memory

This folder holds what the team and its coding agents have settled: rules, decisions with their reasons, and dead ends.
ThreadMind gives them to an agent when they matter. They are reviewed and merged with the code.

## Reading it

- \`MEMORY.md\`, if there is one, has all that holds on one page. \`threadmind digest\` writes it.
- \`threads/\` has a file for each piece of work. \`main.md\` holds everywhere, and so do the rules, decisions and dead ends
  of a thread whose branch has been merged.
- \`notes/\` has changes that wait to be folded into those files.
- ~~Struck~~ words no longer hold. A comment such as \`<!-- tm … -->\` has an item's date and files.

You can edit the threads and notes by hand.

## Installing

With \`threadmind\` on your PATH (its own README says how), run \`threadmind setup\` once. \`threadmind view\` then shows
this memory in a browser.
`;

/** For a teammate who comes upon the folder. One that is there already is theirs. */
export function writeReadme(store: Store): void {
  const path = `${store.dir}/README.md`;
  if (readRaw(store, path) === undefined) writeStored(store, path, README);
}
