import { deliverAllOwed, deliverHandoff } from "../context/owed.ts";
import { startIn } from "../context/prepare.ts";
import { Workspace } from "../workspace/workspace.ts";
import type { StartAccess, TurnAccess } from "./access.ts";
import { outsideProjects } from "./outside_projects.ts";

/** Works out whatever is not stored, and stores it. */
export const FROM_THREADS: StartAccess<Workspace> & TurnAccess<Workspace> = {
  Open: Workspace,
  outsideProjects,
  startIn,
  deliverOwed: deliverAllOwed,
  deliverHandoff,
};
