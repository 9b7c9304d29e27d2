// Lines that the user must see, waiting for a hook. They are kept here because a folder with no project has no records.
import { entriesOf, ifReachable, removeIfPresent, textOf } from "../../util/files.ts";
import { conform, parseJson } from "../../util/json.ts";
import { replaceFile } from "../../util/replace_file.ts";
import { aboutToChange } from "../transaction.ts";
import { personalFolder } from "./folder.ts";

export interface Notice {
  text: string;
  at: number;
  /** The conversation that should show it, or "" if that isn't known. */
  session: string;
}

/** After this long its own conversation has ended, and any other shows it. */
const OWN_MS = 60_000;

/** The caller holds the personal store's lock. */
export function leaveNotice(notice: Notice): void {
  const path = `${personalFolder()}/local/notices/${notice.at}-${crypto.randomUUID().slice(0, 8)}.json`;
  aboutToChange(path);
  replaceFile(path, JSON.stringify(notice), { mode: 0o600 });
}

/** The lines for this conversation, the oldest first. Each is given once. */
export function takeNotices(session: string | undefined, now: number): string[] {
  const dir = `${personalFolder()}/local/notices`;
  const names = personalFolder() ? ifReachable(dir, entriesOf)?.map(({ name }) => name) ?? [] : [];
  return names.filter((name) => name.endsWith(".json")).sort().flatMap((name) => {
    const notice = conform<Notice>(parseJson(textOf(`${dir}/${name}`) ?? ""), { text: "", at: 0, session: "" });
    if (notice.session && notice.session !== session && now - notice.at < OWN_MS) return [];
    removeIfPresent(`${dir}/${name}`);
    return notice.text;
  });
}
