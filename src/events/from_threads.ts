import { deliverAllOwed, deliverHandoff } from "../context/owed.ts";
import { startIn } from "../context/prepare.ts";
import { Workspace } from "../workspace/workspace.ts";
import type { StartAccess, TurnAccess } from "./access.ts";

/** Works out whatever is not stored, and stores it. */
export const FROM_THREADS: StartAccess<Workspace> & TurnAccess<Workspace> = {
  Open: Workspace,
  startIn,
  deliverOwed: deliverAllOwed,
  deliverHandoff,
};
