// The agents run a copy of the npm package, which starts no Node. The package itself may be read-only or in a cache
// that npx clears, and an upgrade deletes chunks that a running server has yet to load.
import { removeIfPresent } from "../../util/files.ts";
import { packagedBundle } from "../../util/process.ts";
import { VERSION } from "../../util/version.ts";
import type { Diagnosis, SetupStep } from "./installer.ts";
import { packageCopyDir } from "./places.ts";
import { ProgramCopy } from "./program_copy.ts";

export function planCopy(): SetupStep[] {
  const copy = packageCopy();
  if (!copy || copy.isCurrent()) return [];
  const description = `Copy ThreadMind ${VERSION} and Deno to ${copy.dir}, for the agents to run`;
  return [{ description, run: () => copy.write() }];
}

export function planCopyRemoval(): SetupStep[] {
  const copy = packageCopy();
  return copy?.isThere() ? [{ description: `Delete ${copy.dir}`, run: () => removeIfPresent(copy.dir) }] : [];
}

export function examineCopy(): Diagnosis[] {
  const copy = packageCopy();
  if (!copy?.isThere()) return [];
  if (copy.isCurrent()) return [{ text: `${VERSION}, copied to ${copy.dir}` }];
  return [{ text: `The agents' copy in ${copy.dir} is not this build of ${VERSION}.`, fix: "Run `threadmind setup`." }];
}

/** Undefined unless this is run from the package. */
function packageCopy(): ProgramCopy | undefined {
  const bundle = packagedBundle();
  return bundle ? new ProgramCopy(bundle, packageCopyDir()) : undefined;
}
