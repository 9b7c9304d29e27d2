import { restore as restoreVersion } from "../features/history/history.ts";
import type { Audience } from "../model/audience.ts";
import { checkIsUsersOwn, command, positiveInteger, print } from "./terminal.ts";
import { ownMemoryOption, versionMeant } from "./versions.ts";

export const restore = command("restore", "Bring back an earlier version, or a deleted thread", "restore api-routes 3")
  .argument("[thread]", "default: the active thread")
  .argument("[version]", "default: the latest that differs from what is there", positiveInteger)
  .addOption(ownMemoryOption())
  .action(async (name: string | undefined, number: number | undefined, options: { for?: Audience }) => {
    checkIsUsersOwn(options.for);
    const { caller, thread, version } = versionMeant(restore, name, number);
    print(await restoreVersion(caller, thread, version));
  });
