/** A failure that the user can act on. The hint names the next step; tools are named in it in backticks. */
export class Problem extends Error {
  constructor(message: string, readonly hint: string = "") {
    super(message);
  }
}

/** A stored file that cannot be trusted. It is reported and worked around, never taken for empty or overwritten. */
export class Damage extends Problem {
  constructor(readonly file: string, readonly line: number, readonly fault: string, hint = "Fix it by hand.") {
    super(`${file}:${line} ${fault}.`, hint);
  }
}

/** For a write that a fault stands in the way of. */
export function refusalFor({ message, hint }: Problem): Problem {
  return new Problem(`${message} Nothing was changed.`, hint);
}

const FULL = "The disk is full, so that was not written. Make room, and try again.";
const READ_ONLY = "A file can't be written or read. Check its permissions, and try again.";
const CAUSES: Record<string, string> = {
  ENOSPC: FULL,
  EDQUOT: FULL,
  EROFS: READ_ONLY,
  EACCES: READ_ONLY,
  EPERM: READ_ONLY,
};

export function isReadOnly(error: unknown): boolean {
  return causeOf(error) === READ_ONLY;
}

/** The one rendering of any failure. */
export function explain(error: unknown): string {
  if (error instanceof Problem) return `${error.message} ${error.hint}`.trim();
  if (!(error instanceof Error)) return String(error);
  const cause = causeOf(error);
  return cause ? `${cause} (${error.message})` : error.message;
}

/** The result of a read, or undefined if it met damage that is no one's to fix, as in an earlier version of a file. */
export function unlessDamaged<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Damage) return undefined;
    throw error;
  }
}

function causeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? CAUSES[String(error.code)] : undefined;
}
