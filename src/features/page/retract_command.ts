import { isLive, type ViewItem } from "../../model/view.ts";

/** Undefined where it would be refused. */
export function retractCommand(item: ViewItem): string | undefined {
  const { source, document } = item;
  const isWritable = source.kind === "project" || source.kind === "personal";
  // The reason for closing a thread is reworded for other threads, and no file has it under that id.
  const isStored = document.standsFor === undefined;
  return isWritable && isStored && isLive(item) ? `threadmind retract ${document.id}` : undefined;
}
