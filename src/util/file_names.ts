const LONGEST_NAME = 255;
const LONGEST_PATH: Record<string, number> = { windows: 32_000, darwin: 1_023 };
const LONGEST_PATH_ELSEWHERE = 4_095;
/** No text of this length is too long anywhere, whatever its script. */
const SURELY_SHORT = LONGEST_NAME / 3;

/** After the drive, a colon would name a stream inside a file. */
const NOT_ON_WINDOWS = /[\0-\x1f<>:"|?*]/;
const WINDOWS_ROOT = /^(?:[/\\]{2}\?[/\\])?(?:[a-z]:)?/i;
/** These are devices in every folder, and reading one can wait for ever. */
const WINDOWS_DEVICE = /(?:^|[/\\])(?:con|conin\$|conout\$|prn|aux|nul|com[1-9]|lpt[1-9]) *(?:\.[^/\\]*)?$/i;

/** Whether a file could have this path. Asked about any other text, the system fails instead of finding nothing. */
export function canBePath(text: string, os: string = Deno.build.os): boolean {
  if (text.includes("\0")) return false;
  if (os === "windows" && (NOT_ON_WINDOWS.test(text.replace(WINDOWS_ROOT, "")) || WINDOWS_DEVICE.test(text))) {
    return false;
  }
  if (text.length <= SURELY_SHORT) return true;
  const lengthOf = os === "windows" || os === "darwin" ? unitsIn : bytesIn;
  const wholeLength = os === "windows" ? unitsIn(text) : bytesIn(text);
  return wholeLength <= (LONGEST_PATH[os] ?? LONGEST_PATH_ELSEWHERE) &&
    text.split(os === "windows" ? /[/\\]/ : "/").every((name) => lengthOf(name) <= LONGEST_NAME);
}

function unitsIn(text: string): number {
  return text.length;
}

function bytesIn(text: string): number {
  return /[^\0-\x7f]/.test(text) ? new TextEncoder().encode(text).length : text.length;
}
