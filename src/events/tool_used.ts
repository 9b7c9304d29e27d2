import type { Outcome } from "../context/outcome.ts";
import type { Caller } from "../session/caller.ts";
import type { Event } from "../session/handoff/trail.ts";
import { noteEdit } from "../session/unsaved.ts";
import { STORE_FOLDER } from "../store/locate.ts";
import { isWithin } from "../util/paths.ts";
import { pathInCheckout } from "../workspace/described_files.ts";
import { ifProject, inStore, storeOf } from "../workspace/open.ts";
import { journal, prepared } from "./journalling.ts";
import { follow, parentOf } from "./prompt.ts";

export function fileEdited(caller: Caller, file: string, call?: string): void {
  ifProject(parentOf(caller), (scope) => {
    const path = pathInCheckout(scope.store, file);
    const isCode = path && !isWithin(".git", path) && !path.split("/").includes(STORE_FOLDER);
    if (!isCode) return;
    noteEdit(scope.conversation, path);
    journal(scope, [{ kind: "edit", text: path }], call);
  });
}

/** What a subagent's hook says goes to the subagent, so a change of branch waits for the parent's next hook. */
export async function afterCommand(caller: Caller, happened: readonly Event[], call?: string): Promise<Outcome> {
  const store = storeOf(parentOf(caller));
  if (!store) return {};
  const events = await prepared(caller, happened);
  return inStore(store, parentOf(caller), (scope) => {
    journal(scope, events, call);
    return caller.agent ? {} : follow(scope);
  });
}
