/** A run of the characters of names and paths, with any marks of code around it. */
const RUN = /(`?)([\w$./-]+)(\((?!s\))|`)?/g;
const NAME = /^[A-Za-z_][\w$]{3,79}$/;
const HAS_JOINT = /[a-z\d][A-Z]|[A-Za-z\d]_+[A-Za-z\d]/;
/** `userStore.ts` is a file, and `userStore.flushAll` two names. */
const FILE = /\/|\.[a-z]{1,4}$/;

/**
 * What may be names of functions, types or variables in a text. Their shape or their marks set them apart from words:
 * parseInvoice, MAX_ROWS, flush() or `ledger`. Only the code can tell whether they are.
 */
export function codeNamesIn(text: string): string[] {
  const found = [...text.slice(0, 5_000).matchAll(RUN)].flatMap(([, opening, written, closing]) => {
    const run = written!.replace(/\.+$/, "");
    const isCall = closing === "(";
    if (FILE.test(run) && !isCall) return [];
    const parts = run.split(/[./]/);
    const marked = isCall || (opening && closing) ? parts.at(-1) : undefined;
    return parts.filter((part) => NAME.test(part) && (part === marked || HAS_JOINT.test(part)));
  });
  return [...new Set(found)];
}
