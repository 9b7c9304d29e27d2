import { textOf } from "../util/files.ts";
import { canonical, pathFrom } from "../util/paths.ts";
import type { Repo } from "./repo.ts";

export interface Origin {
  /** As `host/path`, however it is reached, and with no name or password. */
  address?: string;
  /** For one on this machine. */
  folder?: string;
}

/** Where a repository was cloned from. */
export function originOf({ commonDir, top }: Repo): Origin {
  const config = textOf(`${commonDir}/config`) ?? "";
  const url = /^\s*\[remote "origin"\][^[]*?^\s*url\s*=\s*"?(.+?)"?\s*$/im.exec(config)?.[1];
  if (!url) return {};
  const address = addressOf(url);
  return address ? { address } : { folder: canonical(pathFrom(top, url.replace(/^file:\/\/|\/\.git\/?$/g, ""))) };
}

/** Undefined for a path. */
export function addressOf(url: string): string | undefined {
  const [, host, path] = /^\w[\w+]+:\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/(.*)$/.exec(url) ??
    /^(?:[^/]*@)?([^/:]{2,}):(?!\/\/)\/?(.*)$/.exec(url) ?? [];
  return host && `${host}/${path!.replace(/(?:\.git)?\/*$/, "")}`.toLowerCase();
}
