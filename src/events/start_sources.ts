import { deliverAllOwed } from "../context/owed.ts";
import { startIn } from "../context/prepare.ts";
import { Workspace } from "../workspace/workspace.ts";
import type { StartSource } from "./start.ts";

/** Works out whatever is not stored, and stores it. */
export const FROM_THREADS: StartSource<Workspace> = { Open: Workspace, startIn, deliverRest: deliverAllOwed };
