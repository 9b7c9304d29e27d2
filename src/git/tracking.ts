import { join, relative } from "pathe";
import { textOf } from "./present.ts";
import type { Repo } from "./repo.ts";
import { git, gitRecords } from "./run.ts";

/** Whether git would offer to add this file: not tracked yet, and not ignored. */
export function isUntracked(repo: Repo, path: string): boolean {
  return Boolean(gitRecords(repo.top, "ls-files", "--others", "--exclude-standard", "--", path)?.length);
}

/** Keeps a folder out of git in this clone alone. */
export function excludeLocally(repo: Repo, dir: string): void {
  const file = join(repo.commonDir, "info/exclude");
  const pattern = `/${relative(repo.top, dir).replace(/[*?[\\]/g, "\\$&")}/`;
  const text = textOf(file) ?? "";
  if (text.split(/\r?\n/).includes(pattern)) return;
  Deno.mkdirSync(join(repo.commonDir, "info"), { recursive: true });
  Deno.writeTextFileSync(file, `${/[^\n]$/.test(text) ? "\n" : ""}${pattern}\n`, { append: true });
}

export function gitIdentity(dir: string): { name: string; email: string } {
  const value = (key: string): string => git(dir, "config", key)?.trim() ?? "";
  return { name: value("user.name"), email: value("user.email") };
}
