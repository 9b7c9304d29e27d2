import { button, element, withAttributes } from "./dom.ts";

const SHOWN_MS = 2_000;

export function copyButton(command: string): HTMLElement {
  const code = element("code", command);
  const outcome = withAttributes(element("span", "Copy"), { "aria-live": "polite" });
  const copy = async (): Promise<void> => {
    outcome.textContent = await isCopied(command, code) ? "Copied" : "Selected";
    setTimeout(() => outcome.textContent = "Copy", SHOWN_MS);
  };
  return button("command", copy, code, outcome);
}

/** A browser may keep the clipboard from a page. The command is then selected, for the reader to copy. */
async function isCopied(command: string, shown: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(command);
    return true;
  } catch {
    getSelection()?.selectAllChildren(shown);
    return false;
  }
}
