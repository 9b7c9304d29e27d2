// What the user's own corrections share. The agent has seen none of them, so it is owed word of each.
import { kindOf } from "../../markdown/sections.ts";
import type { Item } from "../../model/item.ts";
import type { Undoes } from "../../model/repeats.ts";
import type { Thread } from "../../model/thread.ts";
import type { View } from "../../model/view.ts";
import type { Caller } from "../../session/caller.ts";
import type { Session } from "../../session/session.ts";
import { excerpt } from "../../util/text.ts";
import { type PersonalWriter, withPersonalWriter } from "../../workspace/personal.ts";
import { writing } from "../../workspace/writer.ts";
import { quotable } from "../revise/revision.ts";
import { destinationNamed } from "../save/destinations.ts";
import { makeUndoable, type Written } from "../save/undoable.ts";

export class Correction {
  readonly #written: Written[] = [];
  /** As things stood before it. */
  readonly view: View;

  constructor(readonly personal: PersonalWriter, readonly session: Session) {
    const { workspace } = personal.beside;
    this.view = workspace.view(workspace.activeIn(session));
  }

  /** A thread or a private memory, as it is now. */
  read(id: string): Thread {
    return destinationNamed(this.personal, this.session, id).thread;
  }

  /** Changes a thread or a private memory, and says what was written: undefined if nothing differs. */
  change(id: string, edit: (thread: Thread) => Thread, undoes?: Undoes): string | undefined {
    const { thread, put } = destinationNamed(this.personal, this.session, id);
    const after = edit(thread);
    const wrote = put(after, [], undoes);
    if (wrote !== undefined) this.#written.push({ before: thread, after });
    return wrote;
  }

  /** A line for each item that had been replaced, and holds now. */
  revivals(): string[] {
    const { view, personal: { beside: { workspace } } } = this;
    return workspace.view(view.thread).holding
      .filter(({ document }) => view.find(document.key)?.state === "superseded")
      .map((older) => `What it replaced holds again: ${older.document.id} ${quoted(quotable(older))}`);
  }

  allowUndo(): void {
    makeUndoable(this.personal, this.session, this.#written);
  }
}

export function correcting(
  caller: Caller,
  operation: (correction: Correction) => string,
  { needsProject = false } = {},
): Promise<string> {
  const run: Parameters<typeof writing>[1] = (writer, session) =>
    withPersonalWriter(writer, (personal) => operation(new Correction(personal, session)));
  return writing(caller, run, { needsProject });
}

/** As the user types it here. */
export function commandFor({ session }: Caller, name: string): string {
  return session ? `tm:${name}` : `threadmind ${name}`;
}

export function quoted({ section, wording }: Pick<Item, "section" | "wording">, limit = 120): string {
  return `${kindOf(section)} "${excerpt(wording, limit)}"`;
}
