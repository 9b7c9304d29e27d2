import { dirname, normalize, relative } from "pathe";
import { textOf } from "../util/files.ts";
import { findRepo, type Repo } from "./repo.ts";

/** The checkout that lists this one as a submodule. One that merely lies inside another has none. */
export function superprojectOf({ top }: Repo): Repo | undefined {
  const outer = dirname(top) === top ? undefined : findRepo(dirname(top));
  if (!outer) return undefined;
  const listed = [...(textOf(`${outer.top}/.gitmodules`) ?? "").matchAll(/^\s*path\s*=\s*"?(.+?)\/?"?\s*$/gim)];
  return listed.some(([, path]) => normalize(path!) === relative(outer.top, top)) ? outer : undefined;
}
